// Writes each model's number where the scene shows that model. The number's halves come as its instance's tint.
struct OrreryInputs {
    float firstDeform;
    float morphCount;
};
uniform OrreryInputs inputs;
VARYING vec4 numberBytes;
#include "surface_varyings.glsl"

#ifdef VERTEX

#define deformData orreryScratch2 // the view's own joints stay bound
#define main placeVertex
#include "surface_vertex.glsl"
#undef main

void main() {
    placeVertex();
    vec2 high = floor(tint.rg / 256.0);
    numberBytes = vec4(tint.rg - high * 256.0, high).xzyw / 255.0;
}

#else

uniform sampler2D depthTexture;

void main() {
    // With MSAA, the scene's depth is that of a sample off the pixel's middle, and perhaps on the next triangle.
    const float depthSteps = 4.0 / 16777216.0;
    const float partOfDistance = 0.002;
    float own = gl_FragCoord.z;
    float tolerance = fwidth(own) + depthSteps + (1.0 - own) * partOfDistance * eye.w;
    if (abs(own - texelFetch(depthTexture, ivec2(gl_FragCoord.xy), 0).r) > tolerance) discard;
    fragment = numberBytes;
}

#endif

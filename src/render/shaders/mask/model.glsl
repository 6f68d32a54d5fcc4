// Writes each model's number where the scene shows that model. The number's halves come as its instance's tint.
struct OrreryInputs {
    float firstDeform;
    float morphCount;
    float multisampled;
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
    const float depthSteps = 4.0 / 16777216.0;
    const float partOfDistance = 0.002;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = gl_FragCoord.z;
    float scene = texelFetch(depthTexture, pixel, 0).r;
    float nearest = scene;
    float tolerance = depthSteps + (1.0 - own) * partOfDistance * eye.w + fwidth(own) * inputs.multisampled;

    // With MSAA the scene's depth is that of a sample off the pixel's middle, which at an outline may miss the model.
    for (int i = 0; i < 4 * int(inputs.multisampled); ++i) {
        ivec2 beside = clamp(pixel + ivec2(i & 1, i >> 1) * 2 - 1, ivec2(0), textureSize(depthTexture, 0) - 1);
        nearest = min(nearest, texelFetch(depthTexture, beside, 0).r);
    }
    if (own > scene + tolerance || own < nearest - tolerance) discard;
    fragment = numberBytes;
}

#endif

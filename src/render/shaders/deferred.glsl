// Adds the sun and the point and spot lights to what the G-buffer pass has drawn.
#include "screen.glsl"
#ifdef FRAGMENT
#include "lighting.glsl"

uniform sampler2D gBufferDiffuse;
uniform sampler2D gBufferNormal;
uniform sampler2D gBufferMaterial;
uniform sampler2D depthTexture;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 normal = texelFetch(gBufferNormal, pixel, 0);
    if (normal.a < 0.5) discard;

    Surface surface;
    surface.position = positionAt(uv, texelFetch(depthTexture, pixel, 0).r);
    surface.normal = normalize(normal.xyz * 2.0 - 1.0);
    surface.color = texelFetch(gBufferDiffuse, pixel, 0);
    unpackGBufferMaterial(texelFetch(gBufferMaterial, pixel, 0), surface);
    orreryWeighLobes(surface);
    float sunlight = surface.color.a > 0.5 ? sunlightAt(surface.position, surface.normal) : 1.0;
    fragment = vec4(orreryFogged(directLight(surface, sunlight, gl_FragCoord.xy), surface.position, 0.0) * lightScale, 0.0);
}

#endif

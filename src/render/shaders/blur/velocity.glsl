// For each pixel, half of the way that it moves while the shutter is open, and its depth in 16 bits.
#include "screen.glsl"
#ifdef FRAGMENT
#include "blur/packing.glsl"
#include "mask/read.glsl"

struct OrreryInputs {
    float maxReach; // in pixels
    float masked;
    float multisampled;
    float farOverNear; // 0 for an orthographic camera
};
uniform OrreryInputs inputs;
uniform sampler2D depthTexture;

// Matrices from clip space now to clip space as the shutter opened: for what stands still, for the sky, and then for
// each model in the mask.
uniform sampler2D orreryScratch0;

mat4 reprojection(int number) {
    ivec2 first = texelOf(4 * number);
    return mat4(texelFetch(orreryScratch0, first, 0), texelFetch(orreryScratch0, first + ivec2(1, 0), 0),
                texelFetch(orreryScratch0, first + ivec2(2, 0), 0), texelFetch(orreryScratch0, first + ivec2(3, 0), 0));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(depthTexture, pixel, 0).r;
    uint number = inputs.masked > 0.0 ? maskAt(pixel) : 0u;

    // With MSAA a model's colour reaches a pixel past its mask. That rim must move with it, or it would leave a ghost.
    if (inputs.masked * inputs.multisampled > 0.0) {
        for (int i = 0; i < 9; ++i) {
            ivec2 beside = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(depthTexture, 0) - 1);
            uint other = maskAt(beside);
            if (other == 0u) continue;
            if (number == 0u) number = other;
            depth = min(depth, texelFetch(depthTexture, beside, 0).r);
        }
    }

    vec2 now = uv * 2.0 - 1.0;
    vec4 before = reprojection(number == 0u && depth == 1.0 ? 1 : int(number)) * vec4(now, depth * 2.0 - 1.0, 1.0);
    vec2 reach = (now - before.xy / max(before.w, 1e-6)) / viewport.xy * 0.25;

    // The logarithm of the distance is as fine near as far.
    float range = inputs.farOverNear;
    float steps = floor(65535.0 * (range > 0.0 ? 1.0 - log(mix(range, 1.0, depth)) / log(range) : depth) + 0.5);
    float high = floor(steps / 256.0);
    fragment = vec4(packSigned(reach / max(length(reach), inputs.maxReach)), vec2(high, steps - high * 256.0) / 255.0);
}

#endif

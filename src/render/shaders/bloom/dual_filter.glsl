// BRIGHT_PASS keeps what is above the threshold, UPSAMPLE goes up a level, and with neither it goes down one.
#include "screen.glsl"
#ifdef FRAGMENT

struct OrreryInputs {
    vec2 pixelSize; // of the target
    float threshold;
    float weight; // of the level below
};
uniform OrreryInputs inputs;
uniform sampler2D colorTexture;

vec3 tap(float x, float y) {
    vec3 light = textureLod(colorTexture, uv + vec2(x, y) * inputs.pixelSize, 0.0).rgb;
#ifdef BRIGHT_PASS
    float peak = max(max(light.r, light.g), max(light.b, 1e-4)) / lightScale;
    const float maxExcess = 20.0; // keeps one bright pixel (a firefly) from flashing
    light *= clamp(peak - inputs.threshold, 0.0, maxExcess) / peak;
#endif
    return light;
}

vec3 ring(float reach) {
    return (tap(-reach, -reach) + tap(reach, -reach) + tap(-reach, reach) + tap(reach, reach)) * 0.25;
}

void main() {
#if defined(BRIGHT_PASS)
    fragment = vec4(ring(0.25), 1.0);
#elif defined(UPSAMPLE)
    fragment = vec4(ring(1.0), 1.0) * inputs.weight;
#else
    fragment = vec4(mix(ring(0.5), tap(0.0, 0.0), 0.2), 1.0);
#endif
}

#endif

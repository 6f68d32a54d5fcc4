// FIRST keeps what is bright, SECOND goes up a level, and neither goes down one.
#include "screen.glsl"
#ifdef FRAGMENT

uniform vec4 inputs[1]; // the size of one of the target's pixels; the threshold, or the share of the level below
uniform sampler2D colorTexture;

vec3 tap(float x, float y) {
    vec3 light = textureLod(colorTexture, uv + vec2(x, y) * inputs[0].xy, 0.0).rgb;
#ifdef FIRST
    float peak = max(max(light.r, light.g), max(light.b, 1e-4)) / lightScale;
    light *= clamp(peak - inputs[0].z, 0.0, 20.0) / peak; // the cap keeps a glint from flashing
#endif
    return light;
}

vec3 ring(float reach) {
    return (tap(-reach, -reach) + tap(reach, -reach) + tap(-reach, reach) + tap(reach, reach)) * 0.25;
}

void main() {
#if defined(FIRST)
    fragment = vec4(ring(0.25), 1.0);
#elif defined(SECOND)
    fragment = vec4(ring(1.0), 1.0) * inputs[0].z;
#else
    fragment = vec4(mix(ring(0.5), tap(0.0, 0.0), 0.2), 1.0);
#endif
}

#endif

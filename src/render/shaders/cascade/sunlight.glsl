// The sun's shadows. shadows/cascades.hpp has the method. `worldToShadow` goes to the first cascade's unit space.
#include "pcf/kernel.glsl"

uniform sampler2DArrayShadow shadowMap;

// The part of the sun that is hidden, so that rounding leaves a lit point exactly lit. `at` is in the cascade's unit space.
float orreryCascadeShade(vec3 at, float cascade) {
    const float reachToSun = 511.0; // as in Cascades
    float depth = (reachToSun - at.z) / (reachToSun + 1.0);
    mat2x3 columns = orreryPcfTaps(at.x * 0.5 + 0.5, shadowTexel.x);
    mat2x3 rows = orreryPcfTaps(at.y * 0.5 + 0.5, shadowTexel.x);
    float hidden = 0.0;
#define ORRERY_TAP(x, y) hidden += columns[1][x] * rows[1][y] * (1.0 - texture(shadowMap, vec4(columns[0][x], rows[0][y], shadowTexel.w + cascade, depth)));
    ORRERY_PCF_TAPS
#undef ORRERY_TAP
    return hidden;
}

// A cascade blends into the next, or fades out, from here to its edge.
const float orreryUnblendedPart = 0.92;

#ifdef ORRERY_CASCADES
layout(std140) uniform OrrerySunShadows {
    mat4 orreryFromFirstCascade; // as Cascades::fromFirst
};

// A point takes the sharpest cascade that holds it, whatever its depth in the view. That uses the corners of each map,
// and serves a probe as it does a camera.
float orrerySunlight(vec3 position, vec3 normal) {
    vec3 at = (worldToShadow * vec4(position, 1.0)).xyz;
    vec3 offset = mat3(worldToShadow) * normal * (orreryPcfRadius * shadowTexel.y); // the same in every unit space
    vec4 x = at.x * orreryFromFirstCascade[3] + orreryFromFirstCascade[0];
    vec4 y = at.y * orreryFromFirstCascade[3] + orreryFromFirstCascade[1];
    vec4 z = at.z * orreryFromFirstCascade[3] + orreryFromFirstCascade[2];
    vec4 weights = 1.0 - smoothstep(orreryUnblendedPart, 1.0, max(max(abs(x), abs(y)), -z));
    float hidden = 0.0;
    float left = 1.0;
    for (int i = 0; i < 4; ++i) {
        vec4 outside = step(weights, vec4(0.0));
        vec4 chosen = (1.0 - outside) * vec4(1.0, outside.x, outside.x * outside.y, outside.x * outside.y * outside.z);
        float share = left * dot(chosen, weights);
        hidden += share * orreryCascadeShade(chosen * mat3x4(x, y, z) + offset, dot(chosen, vec4(0.0, 1.0, 2.0, 3.0)));
        left -= share;
        weights -= weights * chosen;
        if (!(left * dot(weights, vec4(1.0)) > 0.0)) break;
    }
    return 1.0 - hidden;
}
#else
float orrerySunlight(vec3 position, vec3 normal) {
    vec3 at = (worldToShadow * vec4(position + normal * (orreryPcfRadius * shadowTexel.y), 1.0)).xyz;
    return 1.0 - orreryCascadeShade(at, 0.0) * (1.0 - smoothstep(orreryUnblendedPart, 1.0, max(max(abs(at.x), abs(at.y)), -at.z)));
}
#endif

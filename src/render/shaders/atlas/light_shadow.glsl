// The shadows of point and spot lights. shadows/light_faces.hpp has the method, and lays out a light's record.
#include "pcf/kernel.glsl"

uniform sampler2DShadow orreryShadowAtlas;

// The part of a light that reaches a point, which is at `fromLight`.
float orreryLightShadow(int record, vec3 fromLight, vec3 normal) {
    vec4 across = orreryLightTexel(record);     // w: the width of a texel, at a depth of 1
    vec4 upward = orreryLightTexel(record + 1); // w: the strength of the shadow
    vec4 lens = orreryLightTexel(record + 2);   // xy: the stored depth is x + y / depth; z: a face's tangent; w: faces
    mat3 axes = mat3(across.xyz, upward.xyz, cross(across.xyz, upward.xyz));
    vec3 at = fromLight * axes;
    bool cube = lens.w > 1.0;
    at += normal * axes * (orreryPcfRadius * across.w * (cube ? max(max(abs(at.x), abs(at.y)), abs(at.z)) : at.z));

    vec3 size = abs(at);
    int axis = !cube || size.z >= max(size.x, size.y) ? 0 : size.x >= size.y ? 1 : 2;
    at = axis == 0 ? at : axis == 1 ? at.yzx : at.zxy;
    int face = min(at.z < 0.0 ? 5 - axis : axis, int(lens.w) - 1);
    vec4 tile = orreryLightTexel(record + 3 + face); // xy: its middle; z: its size a unit of tangent; w: that of a texel

    float perDepth = 1.0 / max(abs(at.z), 1e-6);
    vec2 place = tile.xy + clamp(at.xy * perDepth, -lens.z, lens.z) * tile.z;
    float depth = lens.x + lens.y * perDepth;
    mat2x3 columns = orreryPcfTaps(place.x, tile.w);
    mat2x3 rows = orreryPcfTaps(place.y, tile.w);
    float hidden = 0.0;
#define ORRERY_TAP(x, y) hidden += columns[1][x] * rows[1][y] * (1.0 - textureLod(orreryShadowAtlas, vec3(columns[0][x], rows[0][y], depth), 0.0));
    ORRERY_PCF_TAPS
#undef ORRERY_TAP
    return 1.0 - hidden * upward.w;
}

#define ORRERY_HAS_SKY
uniform samplerCube skyCube;

// Laid out as SkyBlock in sky_light.cpp. The last four are the terms of SkyIrradiance that `ambient` lacks.
layout(std140) uniform OrreryEnvironment {
    vec4 orrerySkyGain; // a texel times rgb is light; w: the texels a side
    vec4 orrerySkyTurn; // xy: the x and z of the sky's own x axis; z: the widening of ggx/level.glsl
    mat4 orreryLampDirections;
    mat4 orreryLampColors;
    mat4 orrerySkyProducts;    // times (xy, yz, zx, xx - zz) of a normal
    vec4 orrerySkyLastProduct; // times (yy - zz)
};

vec3 orrerySkyTexel(vec3 direction, float level) {
    vec2 turn = orrerySkyTurn.xy;
    vec3 inSky = vec3(dot(direction.xz, turn), direction.y, direction.z * turn.x - direction.x * turn.y);
    return textureLod(skyCube, inSky, level).rgb * orrerySkyGain.rgb;
}

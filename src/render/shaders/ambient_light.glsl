// Indirect light: the sky's or the ambient light, which a baked grid replaces and ambient occlusion dims. A pixel's first
// call of either function finds its probes and its occlusion, and later calls reuse them.
#ifdef ORRERY_BAKED_LIGHT
#include "baked/grid.glsl"
#endif
#ifdef ORRERY_AMBIENT_OCCLUSION
#include "occlusion/upsample.glsl"
#endif

// Irradiance over pi: what a white, matte surface shows of the light that comes from all around.
vec3 orreryDiffuseLight(vec3 position, vec3 normal) {
    vec3 light = ambientOn(normal);
#ifdef ORRERY_BAKED_LIGHT
    light = orreryBakedDiffuse(light, position, normal);
#endif
#ifdef ORRERY_AMBIENT_OCCLUSION
    light *= orreryAmbientVisibility(position);
#endif
    return light;
}

// What a surface reflects from a direction, where walls may hide the sky.
vec3 orrerySpecularLight(vec3 position, vec3 normal, vec3 direction, float roughness) {
    vec3 light = reflected(direction, roughness);
#if defined(ORRERY_BAKED_LIGHT) && !defined(PLANAR_MIRROR) && !defined(SPHERE_MAP) && !defined(PROBE)
    light = orreryBakedSpecular(light, position, normal, direction, roughness);
#endif
#if defined(ORRERY_AMBIENT_OCCLUSION) && !defined(PLANAR_MIRROR)
    light *= orrerySpecularVisibility(position, dot(normal, direction), roughness);
#endif
    return light;
}

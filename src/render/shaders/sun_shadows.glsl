#ifdef SHADOWED
#include "cascade/sunlight.glsl"
#endif

#ifdef ORRERY_LOCAL_SHADOWS
// A surface that takes shadows asks for the sun's first. That leaves its geometric normal here, for those of the point
// and spot lights. It stays 0 for a surface that takes none.
vec3 orreryShadowNormal = vec3(0.0);
#endif

// The part of the sun's light that reaches a point.
float sunlightAt(vec3 position, vec3 normal) {
#ifdef ORRERY_LOCAL_SHADOWS
    orreryShadowNormal = normal;
#endif
#ifdef SHADOWED
    return orrerySunlight(position, normal);
#else
    return 1.0;
#endif
}

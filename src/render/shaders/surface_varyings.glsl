VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec2 meshUv;
VARYING vec4 meshColor;
#ifdef ORRERY_TANGENTS
VARYING vec4 orreryTangent; // in the world; the bitangent is cross(normal, tangent) * w
#endif
#ifdef ORRERY_VOLUME
VARYING float orreryMeshScale; // the length in the world of one of the mesh's units, along the normal
#endif
#ifdef ORRERY_SECOND_UVS
VARYING vec2 orrerySecondUv;
#else
#define orrerySecondUv meshUv
#endif

#ifdef FRAGMENT
// Discards the pixels that another level of detail draws.
void orreryFadeLod() {}
#endif

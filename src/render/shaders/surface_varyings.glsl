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
#ifdef ORRERY_LOD_FADE
VARYING float orreryFadeSteps; // see withLodFade in lod_policy.hpp
#endif

#ifdef FRAGMENT
// Discards the pixels that another level of detail draws. The two share out the cells of a 4 by 4 Bayer matrix.
void orreryFadeLod() {
#ifdef ORRERY_LOD_FADE
    ivec2 at = ivec2(gl_FragCoord.xy);
    at.x ^= at.y;
    int rank = (at.x & 1) * 8 + (at.y & 1) * 4 + (at.x & 2) + (at.y & 2) / 2;
    if ((float(rank) + 0.5 < abs(orreryFadeSteps)) == (orreryFadeSteps < 0.0)) discard;
#endif
}
#endif

// Light from a grid of probes. Places in the grid are in cells, from its first probe.

// Laid out as BakedLightBlock in baked_light.cpp.
layout(std140) uniform OrreryBakedLight {
    vec4 orreryGridOrigin; // w: the brightness
    vec4 orreryGridScale;  // cells in a unit
    vec4 orreryGridCounts;
    vec4 orreryGridTexel; // the size of one, where the texture is 1
};

// Each has these two functions:
//   void orreryWeighProbes(vec3 at, vec3 seenAt, vec3 normal) chooses the probes around `at` that can see `seenAt`.
//   vec4 orreryProbeLight(vec3 normal) gives their irradiance over pi, and in w how much of the sky is seen.
#ifdef PLAIN
#include "baked/ambient_cubes.glsl"
#else
#include "baked/depth_maps.glsl"
#endif

// How much of this pixel's light comes from the grid. It fades over one cell beyond the outer probes.
float orreryGridCoverage = -1.0;

// A point on a wall is on neither side of it, so visibility is asked of one that is off the surface and towards the eye,
// where there is surely air. This is the self-shadow bias of Majercik et al., 2021. The bias towards the eye moves no
// weight between probes that see the point well, so light stays in place as the camera moves.
void orreryFindProbes(vec3 position, vec3 normal) {
    const float normalBias = 0.20;
    const float viewBias = 0.25;
    if (orreryGridCoverage >= 0.0) return;
    vec3 at = (position - orreryGridOrigin.xyz) * orreryGridScale.xyz + normal * normalBias;
    vec3 within = clamp(at, vec3(0.0), orreryGridCounts.xyz - 1.0);
    orreryGridCoverage = 1.0 - smoothstep(0.0, 1.0, distance(at, within));
    orreryWeighProbes(within, within + toEyeFrom(position) * viewBias, normal);
}

vec3 orreryBakedDiffuse(vec3 unbaked, vec3 position, vec3 normal) {
    orreryFindProbes(position, normal);
    return mix(unbaked, orreryProbeLight(normal).rgb * orreryGridOrigin.w, orreryGridCoverage);
}

// Where the sky is hidden, a surface reflects the probes' blurred view of what hides it. Half of the lobe around a level
// direction is the ground, so that much visibility already counts as open sky.
vec3 orreryBakedSpecular(vec3 unbaked, vec3 position, vec3 normal, vec3 direction, float roughness) {
    orreryFindProbes(position, normal);
    vec4 around = orreryProbeLight(direction);
    float hidden = (1.0 - smoothstep(0.05, 0.55, around.w)) * orreryGridCoverage;
    vec3 walls = around.rgb * orreryGridOrigin.w;
#ifdef ORRERY_IN_ROOMS
    vec4 rooms = orreryRoomReflection(direction, roughness); // w is the share that reflection probes leave to the sky
    walls = rooms.rgb + walls * rooms.w;
#endif
    return mix(unbaked, walls, hidden);
}

// The cheap way, with a quarter of the texture reads. A probe is an ambient cube (Mitchell et al., "Shading in Valve's
// Source Engine", 2006), and the hardware interpolates. To stop leaks, each edge of a cell records whether a wall
// crosses it and where, and the point that is sampled slides along that axis to the probes on its own side.

// Laid out by uploadAmbientCubes, as 2 by 2 by 2 volumes.
uniform sampler3D orreryIrradianceGrid;

vec3 orreryProbePlace;

vec4 orreryProbeVolume(vec3 volume, vec3 at) {
    const float inset = 0.01; // in texels, so that rounding lets in nothing from the next volume
    at = clamp(at, vec3(inset), orreryGridCounts.xyz - 1.0 - inset);
    return textureLod(orreryIrradianceGrid, (volume * orreryGridCounts.xyz + at + 0.5) * orreryGridTexel.xyz, 0.0);
}

// `edges` has the share of the four edges that a wall crosses, and that times where it does. A wall that misses some of
// them is slanted, and its place is then only a guess, so the way that the surface faces decides instead.
float orrerySlide(float along, float facing, vec2 edges) {
    const float blur = 0.05; // in cells; where a wall ends, the jump from side to side would show as a line
    float wall = edges.y / max(edges.x, 1e-4);
    float side = along + facing * min(4.0 * (1.0 - edges.x), 2.0);
    return mix(along, smoothstep(wall - blur, wall + blur, side), min(edges.x * 16.0, 1.0));
}

void orreryWeighProbes(vec3 at, vec3 seenAt, vec3 normal) {
    at = clamp(seenAt, vec3(0.0), orreryGridCounts.xyz - 1.0);
    vec3 cell = min(floor(at), orreryGridCounts.xyz - 2.0);
    vec3 along = at - cell;
    at.y = cell.y + orrerySlide(along.y, normal.y, orreryProbeVolume(vec3(1, 1, 0), vec3(at.x, cell.y, at.z)).zw);
    at.x = cell.x + orrerySlide(along.x, normal.x, orreryProbeVolume(vec3(1, 1, 0), vec3(cell.x, at.yz)).xy);
    at.z = cell.z + orrerySlide(along.z, normal.z, orreryProbeVolume(vec3(1, 1, 1), vec3(at.xy, cell.z)).xy);
    orreryProbePlace = at;
}

vec4 orreryProbeLight(vec3 normal) {
    vec3 negative = step(normal, vec3(0.0));
    normal *= normal;
    return orreryProbeVolume(vec3(0.0, 0.0, negative.x), orreryProbePlace) * normal.x +
           orreryProbeVolume(vec3(1.0, 0.0, negative.y), orreryProbePlace) * normal.y +
           orreryProbeVolume(vec3(0.0, 1.0, negative.z), orreryProbePlace) * normal.z;
}

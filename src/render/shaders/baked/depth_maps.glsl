// Trilinear interpolation in which a probe counts only where its depth map shows that it sees the point: Majercik et al.,
// "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance Fields", 2019.
//
// That paper keeps the mean and variance of distance, and a wall seen at a slant then has a variance that lets light
// through it. These maps keep the reciprocal of depth on the faces of a cube. As in a depth buffer, that is linear across
// any plane, so bilinear filtering gives a flat wall exactly, however thin it is. In a corner it errs towards hiding.

// Laid out by uploadProbeTiles.
uniform sampler2DArray orreryIrradianceGrid;

vec3 orreryProbeTiles[8];
float orreryProbeWeights[8];

// A map's outer texels lie on its edges. `at` goes from -1 to 1, and stops just short of their middles, so that rounding
// lets in nothing from the next map.
vec4 orreryProbeMap(vec3 tile, float map, vec2 at) {
    vec2 texel = tile.xy + vec2(map * 7.0 + 3.5, 3.5) + at * 2.99;
    return textureLod(orreryIrradianceGrid, vec3(texel * orreryGridTexel.xy, tile.z), 0.0);
}

// The distance to a point over that to the first surface in its direction. Above 1 it is hidden.
float orreryRelativeDepth(vec3 tile, vec3 way) {
    vec3 size = abs(way);
    float depth = max(max(size.x, size.y), max(size.z, 1e-4));
    float onX = step(depth, size.x);
    float onY = step(depth, size.y) * (1.0 - onX);
    vec3 axis = vec3(onX, onY, 1.0 - onX - onY);
    vec2 across = vec2(dot(way.yzx, axis), dot(way.zxy, axis)) / depth;
    return depth * dot(orreryProbeMap(tile, dot(way, axis) >= 0.0 ? 1.0 : 2.0, across).xyz, axis);
}

void orreryWeighProbes(vec3 at, vec3 seenAt, vec3 normal) {
    const float softness = 0.50;     // of relative depth: a probe fades out before a surface, so its shadows have no edge
    const float hiddenWeight = 1e-6; // where no probe sees a point, the one that is least hidden lights it
    const float inWallWeight = 1e-9; // or else one in a wall, which has the light of a dark neighbour
    vec3 cell = min(floor(at), orreryGridCounts.xyz - 2.0);
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        vec3 place = cell + vec3(i & 1, (i >> 1) & 1, i >> 2);
        int probe = int(place.x + orreryGridCounts.x * (place.y + orreryGridCounts.y * place.z));
        ivec3 tile = ivec3((probe & 63) * 22, ((probe >> 6) & 255) * 7, probe >> 14);
        vec4 state = texelFetch(orreryIrradianceGrid, tile + ivec3(21, 0, 0), 0); // its offset, and 1 if it is valid
        orreryProbeTiles[i] = vec3(tile);

        float depth = orreryRelativeDepth(vec3(tile), seenAt - place - state.xyz);
        float visibility = smoothstep(0.0, softness, 1.0 - depth) + hiddenWeight * exp2(64.0 * clamp(1.0 - depth, -1.0, 0.0));
        vec3 trilinear = 1.0 - abs(at - place);
        orreryProbeWeights[i] = trilinear.x * trilinear.y * trilinear.z * (state.w > 0.5 ? visibility : inWallWeight);
        sum += orreryProbeWeights[i];
    }
    for (int i = 0; i < 8; ++i) orreryProbeWeights[i] /= sum;
}

vec4 orreryProbeLight(vec3 normal) {
    vec2 octahedral = normal.xz / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    if (normal.y < 0.0) octahedral = (1.0 - abs(octahedral.yx)) * (step(0.0, octahedral) * 2.0 - 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; ++i) sum += orreryProbeMap(orreryProbeTiles[i], 0.0, octahedral) * orreryProbeWeights[i];
    return sum;
}

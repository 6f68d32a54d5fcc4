// Reflection probes with box projection: Lagarde and Zanuttini, "Local Image-based Lighting with Parallax-corrected
// Cubemaps", 2012.
#define ORRERY_IN_ROOMS
uniform sampler2DArray orreryReflectionProbes;

struct OrreryRoom {
    vec4 low;    // w: one over the blend distance
    vec4 high;   // w: 1 for box projection
    vec4 origin; // w: the layer, or -1 for black
};

// Laid out as RoomsBlock in room_probes.cpp. The rooms go from the smallest to the largest.
layout(std140) uniform OrreryRooms {
    vec4 orreryRoomFacts; // the number of rooms, the last level, and the texels a side of the first
    OrreryRoom orreryRooms[16];
};

// A surface belongs to the room that it faces, so the far side of a wall takes none of the probe.
float orreryRoomWeight(OrreryRoom room, vec3 position, vec3 normal) {
    vec3 beyond = (position - clamp(position, room.low.xyz, room.high.xyz)) * room.low.w;
    float facingOut = max(dot(normal, beyond), 0.0) * 4.0;
    return 1.0 - smoothstep(0.0, 1.0, length(beyond) + facingOut);
}

// From where the probe was captured to where the reflected ray leaves the box. A wide lobe meets several walls, and
// correcting it as one ray would show the box's corners, so roughness undoes the correction.
vec3 orreryBoxProjected(OrreryRoom room, vec3 position, vec3 direction, float roughness) {
    vec3 start = clamp(position, room.low.xyz, room.high.xyz);
    vec3 exits = abs(mix(room.low.xyz, room.high.xyz, step(0.0, direction)) - start) / max(abs(direction), 1e-6);
    vec3 toWall = start + direction * min(exits.x, min(exits.y, exits.z)) - room.origin.xyz;
    return mix(direction, toWall / max(length(toWall), 1e-6), room.high.w * (1.0 - roughness * roughness));
}

// `at` goes from -1 to 1 between the middles of the outer texels, which differ by level.
vec3 orreryRoomLevel(vec2 at, float layer, float level) {
    float inset = 0.5 - 0.5 * exp2(level) / orreryRoomFacts.z;
    return textureLod(orreryReflectionProbes, vec3(0.5 + at * inset, layer), level).rgb;
}

vec3 orreryRoomTexel(vec3 direction, float layer, float level) {
    direction /= max(dot(abs(direction), vec3(1.0)), 1e-6);
    vec2 at = direction.xz - (step(0.0, direction.xz) * 2.0 - 1.0) * min(direction.y, 0.0);
    float finer = floor(level);
    vec3 light = mix(orreryRoomLevel(at, layer, finer), orreryRoomLevel(at, layer, min(finer + 1.0, orreryRoomFacts.y)), level - finer);
    return layer < 0.0 ? vec3(0.0) : light;
}

// The light of the rooms here, and in w the share that they leave to the sky.
vec4 orreryRoomReflection(vec3 direction, float roughness) {
    float level = orreryPrefilteredLevel(orreryRoomFacts.y, direction, roughness, orreryProbeWidening);
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    int count = int(orreryRoomFacts.x);
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    int next = 0;
    // The search has a loop of its own, since a software rasteriser would fetch texels for the rooms that it skips.
    while (next < count && sum.w > 0.0) {
        float weight = 0.0;
        while (next < count && weight == 0.0) weight = orreryRoomWeight(orreryRooms[next++], worldPosition, normal);
        OrreryRoom room = orreryRooms[next - 1];
        vec3 light = orreryRoomTexel(orreryBoxProjected(room, worldPosition, direction, roughness), room.origin.w, level);
        sum += vec4(weight > 0.0 ? light / lightScale : vec3(0.0), -1.0) * (weight * sum.w);
    }
    return sum;
}

// Finds the surface that a decal lands on at this pixel, from the depth buffer.
#include "mask/read.glsl"

uniform sampler2D depthTexture;

struct Receiver {
    vec3 position;
    vec3 perX; // the step over the surface to the next pixel
    vec3 perY;
    vec3 normal;
};

ivec2 withinPicture(ivec2 pixel) {
    return clamp(pixel, ivec2(0), textureSize(depthTexture, 0) - 1);
}

float depthAt(ivec2 pixel) {
    return texelFetch(depthTexture, withinPicture(pixel), 0).r;
}

// What is seen some pixels from this one, at a value of the depth buffer.
vec3 seenAt(vec2 offset, float depth) {
    vec3 clip = vec3((gl_FragCoord.xy + offset) * viewport.xy, depth) * 2.0 - 1.0;
    vec4 position = mat4(inputs.fromClip[0], inputs.fromClip[1], inputs.fromClip[2], inputs.fromClip[3]) * vec4(clip, 1.0);
    return position.xyz / position.w;
}

bool takesDecal(ivec2 pixel) {
    uint layers = inputs.masked > 0.0 ? maskAt(withinPicture(pixel)) : 0u;
    return layers == 0u || (layers & (uint(flags.z + 0.5) | uint(flags.w + 0.5) << 16)) != 0u;
}

bool isInBox(float depth) {
    vec4 point = vec4(seenAt(vec2(0.0), depth), 1.0);
    vec3 inBox = abs(point * mat3x4(boxX, boxY, boxZ));
    return depth < 1.0 && max(max(inBox.x, inBox.y), inBox.z) <= 0.5 && dot(topPlane, point) >= 0.0 && dot(bottomPlane, point) > 0.0;
}

// Of the two sides, the one that changes less is on this surface. Screen derivatives would cross its outline.
float depthSlope(ivec2 pixel, ivec2 axis) {
    float own = depthAt(pixel);
    float before = own - depthAt(pixel - axis);
    float after = depthAt(pixel + axis) - own;
    if (withinPicture(pixel - axis) == pixel) return after;
    return withinPicture(pixel + axis) == pixel || abs(before) < abs(after) ? before : after;
}

vec2 depthSlopes(ivec2 pixel) {
    return vec2(depthSlope(pixel, ivec2(1, 0)), depthSlope(pixel, ivec2(0, 1)));
}

// On the outline of something in front, a pixel's depth may be that thing's while its other samples show the receiver,
// and a bright rim would be left. So the surface of the farthest neighbour is carried on to this pixel.
bool findBehindOutline(ivec2 pixel, inout float depth, out vec2 slope) {
    ivec2 away = ivec2(0);
    float farthest = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 offset = ivec2(i & 1, i >> 1) * 2 - 1;
        float other = depthAt(pixel + offset);
        if (other <= farthest || !takesDecal(pixel + offset)) continue;
        away = offset;
        farthest = other;
    }
    if (farthest <= depth && (farthest == 0.0 || takesDecal(pixel))) return false;
    slope = depthSlopes(withinPicture(pixel + away));
    float carried = farthest - dot(slope, vec2(away));

    // On one smooth surface that only finds this pixel again.
    bool isOutline = carried - depth > 0.5 * (farthest - depth) || !takesDecal(pixel);
    depth = carried;
    return isOutline && isInBox(depth);
}

bool findReceiver(out Receiver receiver) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depthAt(pixel);
    vec2 slope;
    if (isInBox(depth) && takesDecal(pixel)) {
        slope = depthSlopes(pixel);
    } else {
#ifdef ORRERY_MULTISAMPLED
        if (!findBehindOutline(pixel, depth, slope)) return false;
#else
        return false;
#endif
    }
    receiver.position = seenAt(vec2(0.0), depth);
    receiver.perX = seenAt(vec2(1.0, 0.0), depth + slope.x) - receiver.position;
    receiver.perY = seenAt(vec2(0.0, 1.0), depth + slope.y) - receiver.position;
    receiver.normal = normalize(cross(receiver.perX, receiver.perY));
#ifdef ORRERY_MULTISAMPLED
    // Just in front of the receiver's samples, so that the depth test spares those of what is nearer.
    const float depthSteps = 4.0 / 16777216.0;
    gl_FragDepth = depth - abs(slope.x) - abs(slope.y) - depthSteps;
#endif
    return true;
}

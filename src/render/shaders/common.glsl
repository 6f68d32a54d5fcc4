// Comes before every shader.
//
// A shader's own inputs are the members of the uniform struct `inputs`, which Program::use sets by name. A game's code
// shares one namespace with these files, so give nothing global a name that a game might use.

// No varying is `flat`: WebGL on Metal emulates that with an extra pass over each draw's indices. So a value that is the
// same at every vertex is interpolated, and may be off by a rounding error unless it is 0.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 fragment;
#endif

// Laid out as SceneBlock in scene_block.hpp.
layout(std140) uniform Scene {
    mat4 worldToClip;
    mat4 clipToWorld;
    mat4 worldToView;
    mat4 worldToShadow;
    vec4 eye;      // a point; for an orthographic camera, the direction towards it, with w = 0
    vec4 fogPlane; // its dot product with a point is the amount of fog there, unclamped
    vec4 fogColor;
    vec4 toSun; // w: the cosine of its disc's radius
    vec4 sunColor;
    mat4 ambient; // times a normal with w = 1
    vec4 backgroundTop;
    vec4 backgroundBottom;
    vec4 shadowTexel;  // xy: its size in the map and in the world; z: 1 for no pancaking; w: the first cascade's layer
    vec4 canvasScale;  // xy: clip units a canvas unit; z: pixels a canvas unit
    vec4 viewport;     // xy: the size of one of the scene's pixels, where all is 1; zw: the projection's scales
    float lightScale;  // light is multiplied by this to be stored
    float skyLevels;
    float probeLevels;
    float seconds;
};

// Of an element of a DataTexture.
ivec2 texelOf(int index) {
    return ivec2(index & 1023, index >> 10);
}

vec4 unpremultiplied(vec4 texel) {
    return vec4(min(texel.rgb / max(texel.a, 1e-6), 1.0), texel.a);
}

#ifdef DEPTH_ONLY
// Where a caster's vertex goes in a shadow map. In the sun's, what is nearer to the sun than the map
// reaches still casts a shadow ("pancaking").
vec4 orreryShadowClip(vec3 position) {
    vec4 clip = worldToShadow * vec4(position, 1.0);
    if (shadowTexel.z == 0.0) clip.z = max(clip.z, -1.0);
    return clip;
}
#endif

#include "fog.glsl"

// From a place in the picture and a value of the depth buffer.
vec3 positionAt(vec2 at, float depth) {
    vec4 position = clipToWorld * vec4(vec3(at, depth) * 2.0 - 1.0, 1.0);
    return position.xyz / position.w;
}

// Four numbers from 0 to 1, by the hash pcg4d: Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020.
vec4 random(int number, int seed) {
    uvec4 v = uvec4(number, seed, 1, 2) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; ++i) {
        v.x += v.y * v.w;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v.w += v.y * v.z;
        v ^= v >> 16;
    }
    return vec4(v >> 8) / 16777216.0;
}

// Evenly over the sphere, from two such numbers.
vec3 randomDirection(vec2 draw) {
    float y = draw.x * 2.0 - 1.0;
    return vec3(cos(draw.y * 6.2831853), 0.0, sin(draw.y * 6.2831853)) * sqrt(1.0 - y * y) + vec3(0.0, y, 0.0);
}

// A minimax fit, within a tenth of a step of 255 of the true curve. Square roots cost a software rasteriser far less
// than pow does.
vec3 toSrgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    vec3 root2 = sqrt(light);
    vec3 root4 = sqrt(root2);
    vec3 curve = 0.642352 * root2 + 0.712126 * root4 - 0.336876 * sqrt(root4) - 0.017558 * light;
    return mix(light * 12.92, curve, step(0.0031308, light));
}

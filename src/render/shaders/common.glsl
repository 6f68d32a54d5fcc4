// Comes before every shader.
precision highp float;
precision highp int;
precision mediump sampler2D;
precision highp sampler2DShadow;

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 fragment;
#endif

// Laid out as SceneBlock in scene_block.hpp.
layout(std140) uniform Scene {
    mat4 worldToClip;
    mat4 worldToShadow;
    vec4 eye;      // a point; for an orthographic camera, the direction towards it, with w = 0
    vec4 fogPlane; // its dot product with a point is the amount of fog there, unclamped
    vec4 fogColor;
    vec4 toSun;
    vec4 sunColor;
    vec4 ambientAbove;
    vec4 ambientBelow;
    vec4 backgroundTop;
    vec4 backgroundBottom;
    vec4 shadowTexel;  // x: its size in the map; y: its size in the world
    vec4 canvasScale;  // xy: clip units a canvas unit; z: pixels a canvas unit
};

// Leaves light under 0.8 as it is, and rolls the rest off towards white, keeping its hue.
vec3 toneMap(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 0.8));
    float mapped = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.15 * (peak - mapped)));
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

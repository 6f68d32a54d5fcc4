// The vertex shader itself looks at the depth buffer to see how much of the source shows, so nothing is read back.
VARYING vec2 corner;
VARYING vec4 look; // its colour; its shape

#ifdef VERTEX

struct OrreryInputs {
    vec4 source; // with w = 0 for a direction
    vec3 color;
    float radius;
};
uniform OrreryInputs inputs;
uniform sampler2D depthTexture;

// How far along the line from the source to its opposite; its size; its shape: 0 a glow, 1 a disc, 2 a ring, 3 a streak.
const vec3 elements[8] = vec3[8](vec3(0.0, 0.42, 0.0), vec3(0.0, 0.8, 3.0), vec3(0.2, 0.05, 1.0), vec3(0.36, 0.1, 1.0),
                                 vec3(0.62, 0.04, 1.0), vec3(0.75, 0.15, 2.0), vec3(0.88, 0.08, 1.0), vec3(1.05, 0.26, 2.0));
const vec3 tints[8] = vec3[8](vec3(0.5), vec3(0.3, 0.36, 0.5), vec3(0.2, 0.14, 0.05), vec3(0.04, 0.1, 0.07),
                              vec3(0.2, 0.1, 0.2), vec3(0.05, 0.08, 0.16), vec3(0.14, 0.08, 0.03), vec3(0.03, 0.07, 0.06));

void main() {
    vec4 source = worldToClip * inputs.source;
    vec2 middle = source.xy / max(source.w, 1e-6);
    vec2 radius = viewport.zw * inputs.radius / max(source.w, 1e-6);
    vec4 front = worldToClip * vec4(inputs.source.xyz + normalize(eye.xyz - inputs.source.xyz * eye.w) * inputs.radius * 1.1, 1.0);
    float depth = inputs.source.w > 0.0 ? min(front.z / front.w * 0.5 + 0.5, 1.0) : 1.0;

    // Sixteen depth tests over a Vogel disc, each a golden angle on from the last.
    float showing = 0.0;
    for (int i = 0; i < 16; ++i) {
        vec2 offset = vec2(cos(float(i) * 2.4), sin(float(i) * 2.4)) * sqrt((float(i) + 0.5) / 16.0);
        showing += step(depth, textureLod(depthTexture, (middle + offset * radius) * 0.5 + 0.5, 0.0).r) / 16.0;
    }
    showing *= source.w > 0.0 ? 1.0 - smoothstep(0.55, 1.0, max(abs(middle.x), abs(middle.y))) : 0.0;

    vec3 element = elements[gl_InstanceID];
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 size = element.y * vec2(viewport.x / viewport.y, element.z == 3.0 ? 0.03 : 1.0);
    gl_Position = showing > 0.0 ? vec4(mix(middle, -middle, element.x) + corner * size, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    look = vec4(tints[gl_InstanceID] * inputs.color * showing * lightScale, element.z);
}

#else

void main() {
    float inside = max(1.0 - length(corner), 0.0);
    float hexagon = max(abs(corner.y), dot(abs(corner), vec2(0.866, 0.5)));
    float amount = inside * inside * inside;
    if (round(look.w) == 1.0) amount = (1.0 - smoothstep(0.72, 0.86, hexagon)) * (0.6 + 0.5 * hexagon);
    if (round(look.w) == 2.0) amount = smoothstep(0.0, 0.08, inside) * (1.0 - 0.8 * smoothstep(0.08, 0.4, inside));
    fragment = vec4(look.rgb * amount, 0.0);
}

#endif

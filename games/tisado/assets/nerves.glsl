// values(0): the colour that closes in from the edges, and how far. values(1).x: how much colour drains away.
vec3 effect(vec2 at) {
    vec3 light = sceneColor(at);
    light = mix(light, vec3(dot(light, vec3(0.3, 0.55, 0.15))) * vec3(0.75, 1.1, 0.9), values(1).x);
    float edge = dot(at - 0.5, at - 0.5) * 2.0;
    return light * (1.0 - 0.45 * edge) + values(0).rgb * (values(0).a * edge * edge);
}

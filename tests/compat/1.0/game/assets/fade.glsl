vec3 effect(vec2 at) {
    return sceneColor(at) * values(0).x;
}

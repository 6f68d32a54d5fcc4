float fogAt(vec3 position) {
    return clamp(dot(fogPlane, vec4(position, 1.0)), 0.0, 1.0);
}

// `hides` is 0 for light that is added to what is behind it, which fog only dims.
vec3 orreryFogged(vec3 light, vec3 position, float hides) {
    return mix(light, fogColor.rgb * hides, fogAt(position));
}

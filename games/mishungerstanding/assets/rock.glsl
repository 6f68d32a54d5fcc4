// An edge light keeps a dark asteroid apart from the sky. Near the hole, which is at the origin, it heats up.
void shade(inout Surface surface) {
    float edge = 1.0 - clamp(dot(surface.normal, toEyeFrom(surface.position)), 0.0, 1.0);
    float heat = 1.0 - smoothstep(12.0, 46.0, length(surface.position));
    surface.emission = surface.color.rgb * vec3(0.2, 0.24, 0.4) * (edge * edge * edge);
    surface.emission += vec3(1.5, 0.26, 0.02) * (heat * heat * (1.0 - smoothstep(0.05, 0.4, surface.color.r)));
}

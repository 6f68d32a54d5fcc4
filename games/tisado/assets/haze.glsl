// A planet's air shows at its edge.
void shade(inout Surface surface) {
    float edge = 1.0 - abs(dot(surface.normal, normalize(eye.xyz - surface.position)));
    surface.emission = (surface.color.rgb * 1.5 + values.rgb * 0.2) * edge * edge * edge;
}

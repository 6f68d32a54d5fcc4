// A fragment glows through its cracks. The tint is its heat.
#ifdef FRAGMENT
void shade(inout Surface surface) {
    float grit = surface.color.r / max(meshColor.r, 1e-4);
    float heat = min(meshColor.r * 7.0 * (1.05 - grit), 1.2);
    surface.emission = vec3(2.4, 0.9 * heat, 0.15 * heat * heat) * heat * heat;
    surface.color.rgb = vec3(0.09, 0.075, 0.07) * grit;
}
#endif

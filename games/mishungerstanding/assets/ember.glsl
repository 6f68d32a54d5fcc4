// A fragment glows through its cracks. The tint is its heat.
#ifdef FRAGMENT
void shade(inout Surface surface) {
    float grit = surface.color.r / max(meshColor.r, 1e-4);
    float heat = meshColor.r * 2.0 * (1.25 - grit);
    surface.emission = vec3(3.2, 1.3 * heat, 0.25 * heat * heat) * heat * heat;
    surface.color.rgb = vec3(0.09, 0.075, 0.07) * grit;
}
#endif

// The texture is two clouds and their bright cores. The first takes the emissive colour, and the second `values`.
void shade(inout Surface surface) {
    vec3 gas = surface.color.rgb;
    surface.color.rgb = surface.emission * gas.r + values.rgb * gas.g + (surface.emission + values.rgb + 0.3) * gas.b * 0.5;
    surface.emission = vec3(0.0);
}

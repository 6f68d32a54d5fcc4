// Cells of hot gas, in the colour of the tint, which boil slowly. It is darker towards its edge, with a bright rim.
void shade(inout Surface surface) {
    vec3 at = surface.normal * 4.0 + surface.color.rgb * 20.0;
    float cells = 0.0;
    float weight = 0.5;
    for (int i = 0; i < 4; ++i) {
        at += 0.7 * sin(at.yzx * 1.3 + seconds * (0.25 + 0.15 * float(i)));
        cells += weight * abs(dot(sin(at), cos(at.zxy)));
        at = at.zxy * 1.9 + 1.7;
        weight *= 0.68;
    }
    float facing = clamp(dot(surface.normal, toEyeFrom(surface.position)), 0.0, 1.0);
    float heat = smoothstep(0.25, 1.35, cells) * (0.45 + 0.55 * facing);
    vec3 color = surface.color.rgb;
    surface.color.rgb = color * color * 0.55 + color * (2.2 * heat) + 1.5 * heat * heat * heat;
    surface.color.rgb += (color * 3.0 + 0.6) * pow(1.0 - facing, 3.0);
}

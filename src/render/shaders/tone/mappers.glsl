// The tone mappers other than the standard one. Each takes linear Rec. 709 light that is not negative, and gives the
// same for a screen. ORRERY_TONE_MAPPER names the chosen one. Matrices are written in rows, so the colour comes first.

#if defined(ORRERY_PBR_NEUTRAL)
// Khronos, "PBR Neutral Tone Mapper", 2024. It takes off the 4% that a dielectric reflects, and compresses the peak.
vec3 orreryPbrNeutral(vec3 light) {
    const float f90 = 0.04;
    const float knee = 0.8 - f90;
    const float desaturation = 0.15;
    float toe = min(min(light.r, light.g), min(light.b, 2.0 * f90));
    light -= toe - toe * toe / (4.0 * f90);
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + desaturation * (peak - mapped)));
}

#elif defined(ORRERY_AGX)
// Sobotka, "AgX", 2022: the primaries are moved towards white, each channel's logarithm goes through a sigmoid of slope
// 2 at middle grey, and the primaries are moved back. The sigmoid is the exact one, and not a polynomial's fit.
vec3 orreryAgx(vec3 light) {
    const mat3 inset = mat3(0.842479, 0.078434, 0.079224, 0.042328, 0.878469, 0.079166, 0.042376, 0.078434, 0.879143);
    const mat3 outset = mat3(1.196879, -0.098021, -0.099030, -0.052897, 1.151903, -0.098961, -0.052972, -0.098043, 1.151074);
    const vec2 stops = vec2(-10.0, 6.5);     // from middle grey to black and to white
    const vec2 powers = vec2(3.0, 3.25);     // of the toe and the shoulder
    const vec2 bends = vec2(59.5079, 69.8628); // which make those end at 0 and 1

    vec3 x = clamp(log2(max(light * inset, 1e-10) / 0.18), stops.x, stops.y) / (stops.y - stops.x);
    vec3 above = step(0.0, x);
    vec3 power = mix(vec3(powers.x), vec3(powers.y), above);
    vec3 bend = mix(vec3(bends.x), vec3(bends.y), above);
    vec3 display = 0.5 + 2.0 * x * pow(1.0 + bend * pow(max(abs(x), 1e-6), power), -1.0 / power);
    return pow(max(display * outset, 1e-6), vec3(2.2));
}

#elif defined(ORRERY_ACES)
// Stephen Hill's fit of the ACES reference rendering and output transforms (RRT and ODT), 2016.
vec3 orreryAces(vec3 light) {
    const mat3 toAp1 = mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    const mat3 fromAp1 = mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    vec3 x = light * toAp1;
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081) * fromAp1;
}

#elif defined(ORRERY_REINHARD)
// Equation 3 of Reinhard et al., "Photographic Tone Reproduction for Digital Images", 2002.
vec3 orreryReinhard(vec3 light) {
    return light / (1.0 + dot(light, vec3(0.2126, 0.7152, 0.0722)));
}
#endif

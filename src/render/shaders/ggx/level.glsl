// The level of a prefiltered map for a roughness; environment/ggx_levels.hpp says what each holds. The lobe is widened
// by how far the direction turns within a pixel, so that a highlight does not flicker: Tokuyoshi and Kaplanyan,
// "Improved Geometric Specular Antialiasing", 2019.
//
// But GGX's tail, unlike a pixel, spreads a sun into a haze over a whole mirror. So beyond the plain mipmaps only the
// fraction `widening` of that variance is added.
float orreryPrefilteredLevel(float lastLevel, vec3 direction, float roughness, float widening) {
    const float stopsPerLevel = 1.4;
    const float alpha2PerRadian2 = 0.08;
    const float alpha2OfLastPlainLevel = 6e-5;
    const float minAlpha2 = 1e-8;
    vec3 alongX = dFdx(direction);
    vec3 alongY = dFdy(direction);
    float footprint = alpha2PerRadian2 * (dot(alongX, alongX) + dot(alongY, alongY));
    float alpha = roughness * roughness;
    float alpha2 = alpha * alpha + max(min(footprint, alpha2OfLastPlainLevel), widening * footprint);
    return max(lastLevel + log2(clamp(alpha2, minAlpha2, 1.0)) * (0.5 / stopsPerLevel), 0.0);
}

// Little enough that a mirror which fills tens of pixels takes a plain mipmap, and shows its colours whole.
const float orreryProbeWidening = 0.025;

// Percentage-closer filtering (PCF): Reeves, Salesin and Cook, "Rendering Antialiased Shadows with Depth Maps", 1987.
//
// Taps at fixed offsets show the texels as steps in a shadow's edge. Here each texel is weighted by its distance from
// the point, by the smooth kernel (1 - x^2)^2, and one bilinear tap reads two texels each way in the right proportion:
// Sigg and Hadwiger, "Fast Third-Order Texture Filtering", 2005.
#ifndef ORRERY_PCF_TAPS

// The caller defines ORRERY_TAP(column, row) for its own kind of sampler.
#if SHADOW_TAPS >= 9
#define ORRERY_PCF_TAPS ORRERY_TAP(0, 0) ORRERY_TAP(1, 0) ORRERY_TAP(2, 0) ORRERY_TAP(0, 1) ORRERY_TAP(1, 1) ORRERY_TAP(2, 1) ORRERY_TAP(0, 2) ORRERY_TAP(1, 2) ORRERY_TAP(2, 2)
#elif SHADOW_TAPS >= 4
#define ORRERY_PCF_TAPS ORRERY_TAP(0, 0) ORRERY_TAP(1, 0) ORRERY_TAP(0, 1) ORRERY_TAP(1, 1)
#else
#define ORRERY_PCF_TAPS ORRERY_TAP(0, 0)
#endif

// In texels. A point is looked up this far off its surface, so that the surface does not shadow itself ("acne").
const float orreryPcfRadius = SHADOW_TAPS >= 9 ? 2.5 : SHADOW_TAPS >= 4 ? 2.0 : 1.4;

// The places of the taps along one axis, and then their weights, which sum to 1.
mat2x3 orreryPcfTaps(float at, float texel) {
#if SHADOW_TAPS >= 4
    float center = at / texel - 0.5;
    vec3 first = floor(center) + vec3(0.0, 2.0, 4.0) - (SHADOW_TAPS >= 9 ? 2.0 : 1.0);
    vec3 even = (first - center) / orreryPcfRadius;
    vec3 odd = even + 1.0 / orreryPcfRadius;
    even = max(1.0 - even * even, 0.0);
    odd = max(1.0 - odd * odd, 0.0);
    vec3 weights = even * even + odd * odd;
    return mat2x3((first + 0.5 + odd * odd / max(weights, 1e-9)) * texel, weights / dot(weights, vec3(1.0)));
#else
    return mat2x3(vec3(at), vec3(1.0));
#endif
}
#endif

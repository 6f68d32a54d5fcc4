// The terms of the microfacet BRDFs. `alpha` is the square of the roughness. Each distribution is times pi, as the
// engine's lights are. tests/materials/fit_albedos.py makes the fits.

const float orreryMinAlpha = 0.004; // a smoother surface would have a highlight of less than a pixel
const float orreryMinCosine = 1e-3; // an interpolated normal can face away at a silhouette
const float orreryMaxSpecular = 60.0; // keeps one bright pixel (a firefly) from flashing through the bloom

float orreryCosine(vec3 a, vec3 b) {
    return clamp(dot(a, b), orreryMinCosine, 1.0);
}

float orreryPow5(float x) {
    return x * x * (x * x) * x;
}

float orreryLargest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering", 1994.
vec3 orrery_F_Schlick(vec3 f0, vec3 f90, float VoH) {
    return mix(f0, f90, orreryPow5(1.0 - VoH));
}

// The normal distribution of Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007, times the
// height-correlated visibility of Heitz, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs", 2014.
float orrery_DV_GGX(float NoV, float NoL, float NoH, float alpha) {
    alpha = max(alpha, orreryMinAlpha);
    float alpha2 = alpha * alpha;
    float spread = NoH * NoH * (alpha2 - 1.0) + 1.0;
    float masking = NoL * sqrt(NoV * NoV * (1.0 - alpha2) + alpha2) + NoV * sqrt(NoL * NoL * (1.0 - alpha2) + alpha2);
    return min(0.5 * alpha2 / (spread * spread * masking), orreryMaxSpecular);
}

// The DFG term of the split sum (Karis, "Real Shading in Unreal Engine 4", 2013): one bounce reflects f0 * x + f90 * y
// of an even sky. It is a fit, which spares a sampler. Its mean error is 0.005, and a mirror's is none.
vec2 orrery_DFG_GGX(float NoV, float alpha) {
    float alpha2 = alpha * alpha;
    float dip = 0.417 * NoV / (NoV * NoV * (NoV - 0.39 * alpha) + 2.209 * alpha2 * alpha);
    float whole = 1.0 / (1.0 + alpha2 * (dip + 0.863 - 0.896 * alpha + NoV * (0.696 + 2.102 * alpha - 0.712 * NoV)));
    float grazing = orreryPow5((1.0 - NoV) * (NoV + alpha * (2.065 + 0.743 * NoV)) / (NoV + alpha * (2.217 + 2.552 * alpha)));
    return whole * vec2(1.0 - grazing, grazing);
}

// What all bounces among the microfacets reflect, over what the first does: Fdez-Aguera, "A Multiple-Scattering
// Microfacet Model for Real-Time Image-based Lighting", 2019. The mean of Schlick's term is 1/21 of the way to f90.
vec3 orreryMultipleScattering(vec3 f0, float f90, vec2 dfg) {
    return 1.0 / (1.0 - (1.0 - dfg.x - dfg.y) * mix(min(f0, 1.0), vec3(f90), 1.0 / 21.0));
}

#ifdef ORRERY_ANISOTROPY
// GGX with an alpha along the tangent and another across it (Heitz, 2014). The directions are in tangent space.
float orrery_DV_GGXAnisotropic(vec3 v, vec3 l, vec3 h, vec2 alphas) {
    vec3 stretch = vec3(max(alphas, orreryMinAlpha), 1.0);
    v.z = max(v.z, orreryMinCosine);
    float spread = dot(h / stretch, h / stretch);
    float masking = max(l.z, 0.0) * length(v * stretch) + v.z * length(l * stretch);
    return min(0.5 / (stretch.x * stretch.y * spread * spread * masking), orreryMaxSpecular);
}
#endif

#ifdef ORRERY_SHEEN
// The "Charlie" sheen of Conty and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017, with their fit of its
// shadowing.
float orrery_Lambda_Charlie(float cosine, float alpha) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.9776), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
    vec2 curve = k.x / (1.0 + k.y * pow(x, k.zz)) + k.w * x + mix(-4.32054, -4.85967, smoothness);
    return exp(cosine < 0.5 ? curve.x : 2.0 * curve.y - curve.x);
}

float orrery_DV_Charlie(float NoV, float NoL, float NoH, float alpha) {
    float distribution = (1.0 + 0.5 / alpha) * pow(max(1.0 - NoH * NoH, 1e-6), 0.5 / alpha);
    float shadowing = 1.0 + orrery_Lambda_Charlie(NoV, alpha) + orrery_Lambda_Charlie(NoL, alpha);
    return min(distribution / (4.0 * NoV * NoL * shadowing), orreryMaxSpecular);
}

// What it reflects of an even sky. The fit's mean error is 0.01.
float orrery_E_Charlie(float NoV, float roughness) {
    float ratio = NoV / roughness;
    float power = 0.738 + roughness * (0.495 * roughness - 0.284 * NoV - 1.417) - 0.103 / roughness;
    return exp(-max(power + 1.883 * sqrt(NoV) + 0.431 * ratio * ratio, 0.0));
}
#endif

#ifdef ORRERY_IRIDESCENCE
// The colour of two waves whose paths differ by so many nanometres. It is the Fourier transform of the eye's response,
// as Gaussians for X, Y, Z and the lesser peak of X.
vec3 orreryInterference(float path) {
    vec4 peaks = vec4(0.8466, 1.0, 1.001, 0.1539) * cos(path * vec4(0.010562, 0.01128, 0.013876, 0.014074)) *
                 exp(-1e-7 * path * path * vec4(1.709, 3.673, 2.61, 1.788));
    return mat3(3.2405, -0.9693, 0.0556, -1.5371, 1.876, -0.204, -0.4985, 0.0416, 1.0572) * vec3(peaks.x + peaks.w, peaks.yz);
}

// The reflectance of a film over a base: Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling
// of Varying Iridescence", 2017, to the second order and with no polarisation, as in KHR_materials_iridescence.
vec3 orrery_F_ThinFilm(vec3 baseF0, float ior, float nanometres, float NoV) {
    float inside = sqrt(1.0 - (1.0 - NoV * NoV) / (ior * ior));
    vec3 root = sqrt(clamp(baseF0, 0.0, 0.9999));
    vec3 baseIor = (1.0 + root) / (1.0 - root);
    vec3 topAmplitude = vec3((ior - 1.0) / (ior + 1.0));
    vec3 bottomAmplitude = (ior - baseIor) / (ior + baseIor); // its sign is the phase shift
    vec3 top = orrery_F_Schlick(topAmplitude * topAmplitude, vec3(1.0), NoV);
    vec3 bottom = orrery_F_Schlick(bottomAmplitude * bottomAmplitude, vec3(1.0), inside);
    vec3 returned = (1.0 - top) * (1.0 - top) * bottom / max(1.0 - top * bottom, 1e-4);
    vec3 bounce = sqrt(top * bottom) * sign(bottomAmplitude);
    float path = 2.0 * ior * nanometres * inside;
    vec3 fringes = bounce * (orreryInterference(path) + bounce * orreryInterference(2.0 * path));
    return clamp(top + returned + 2.0 * (returned + top - 1.0) * fringes, 0.0, 1.0);
}
#endif

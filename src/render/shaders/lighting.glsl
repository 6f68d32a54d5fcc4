// The one copy of the lighting, for both pipelines.

struct Surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 emission;
    vec2 gloss; // metallic and roughness; or specular and shininess
    bool physical;
};

vec3 toEyeFrom(vec3 position) {
    return normalize(eye.xyz - position * eye.w);
}

// A game's shader may well define these names itself, so they are renamed here and released below.
#define D_GGX orrery_D_GGX
#define V_SmithGGXCorrelated orrery_V_SmithGGXCorrelated
#define F_Schlick orrery_F_Schlick

// The normal distribution, times pi: Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007.
float D_GGX(float NoH, float alpha2) {
    float denominator = NoH * NoH * (alpha2 - 1.0) + 1.0;
    return alpha2 / (denominator * denominator);
}

// Height-correlated masking and shadowing, over 4 NoV NoL: Heitz, "Understanding the Masking-Shadowing Function in
// Microfacet-Based BRDFs", 2014.
float V_SmithGGXCorrelated(float NoV, float NoL, float alpha2) {
    return 0.5 / (NoL * sqrt(NoV * NoV * (1.0 - alpha2) + alpha2) + NoV * sqrt(NoL * NoL * (1.0 - alpha2) + alpha2));
}

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering", 1994. `grazing` is (1 - VoH)^5.
vec3 F_Schlick(vec3 f0, float grazing) {
    return mix(f0, vec3(1.0), grazing);
}

// The BRDF times pi and the cosine, which is what goes to the eye from a light of 1.
vec3 evaluateSurfaceBrdf(Surface surface, vec3 toEye, vec3 toLight) {
    const float minNoH = 1e-4; // pow is undefined at 0
    float NoL = max(dot(surface.normal, toLight), 0.0);
    vec3 halfway = normalize(toLight + toEye);
    float NoH = max(dot(surface.normal, halfway), minNoH);
    if (!surface.physical) {
        // Blinn-Phong. The highlight fades out just before the terminator.
        return surface.color.rgb * NoL + surface.gloss.x * pow(NoH, surface.gloss.y) * min(NoL * 8.0, 1.0);
    }

    // PBR: the metallic-roughness model of glTF's appendix B.
    const float minAlpha = 0.004;    // a smoother surface would have a highlight of less than a pixel
    const float minNoV = 1e-3;       // an interpolated normal can face away at a silhouette
    const float maxSpecular = 60.0;  // keeps one bright pixel (a firefly) from flashing through the bloom
    const vec3 dielectricF0 = vec3(0.04);
    float metallic = surface.gloss.x;
    float alpha = max(surface.gloss.y * surface.gloss.y, minAlpha);
    float NoV = max(dot(surface.normal, toEye), minNoV);
    float grazing = 1.0 - max(dot(toEye, halfway), 0.0);
    grazing *= grazing * grazing * grazing * grazing;
    float specular = min(D_GGX(NoH, alpha * alpha) * V_SmithGGXCorrelated(NoV, NoL, alpha * alpha), maxSpecular);
    vec3 diffuse = surface.color.rgb * ((1.0 - metallic) * 0.96 * (1.0 - grazing)); // Lambert, by 1 - F of a dielectric
    return (diffuse + F_Schlick(mix(dielectricF0, surface.color.rgb, metallic), grazing) * specular) * NoL;
}

#undef D_GGX
#undef V_SmithGGXCorrelated
#undef F_Schlick

#include "sun_shadows.glsl"
#include "direct_light.glsl"

// The material's part of the G-buffer.
vec4 packGBufferMaterial(Surface surface) {
    return surface.physical ? vec4(surface.gloss, 1.0, 1.0) : vec4(sqrt(surface.gloss.x / 4.0), log2(surface.gloss.y) / 12.0, 0.0, 1.0);
}

void unpackGBufferMaterial(vec4 bits, inout Surface surface) {
    surface.physical = bits.z > 0.5;
    surface.gloss = surface.physical ? bits.xy : vec2(bits.x * bits.x * 4.0, exp2(bits.y * 12.0));
}

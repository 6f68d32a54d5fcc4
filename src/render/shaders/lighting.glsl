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

#include "brdf.glsl"

// How much of the light each lobe of a PBR surface takes, as seen from the eye. No light changes these, so they are
// found once for each pixel.
struct OrreryLobes {
    vec3 f0; // with the gain of multiple scattering
    vec3 f90;
    vec3 single;   // the albedo of the specular lobe's first bounce
    vec3 multiple; // and of the others
    vec3 diffuse;
};
OrreryLobes orreryLobes;

// glTF's metallic-roughness model mixes a metal and a dielectric. What the dielectric does not reflect goes to its
// diffuse lobe, so a white surface neither gains light nor loses it.
void orreryWeighLobes(Surface surface, vec3 metalF0, vec3 dielectricF0, float dielectricF90) {
    float metallic = surface.gloss.x;
    vec2 dfg = orrery_DFG_GGX(orreryCosine(surface.normal, toEyeFrom(surface.position)), min(surface.gloss.y * surface.gloss.y, 1.0));
    vec3 metalGain = orreryMultipleScattering(metalF0, 1.0, dfg);
    vec3 dielectricGain = orreryMultipleScattering(dielectricF0, dielectricF90, dfg);
    vec3 dielectric = dielectricF0 * dfg.x + dielectricF90 * dfg.y;
    orreryLobes.f0 = mix(dielectricF0 * dielectricGain, metalF0 * metalGain, metallic);
    orreryLobes.f90 = mix(dielectricF90 * dielectricGain, metalGain, metallic);
    orreryLobes.single = mix(dielectric, metalF0 * dfg.x + dfg.y, metallic);
    orreryLobes.multiple = orreryLobes.f0 * dfg.x + orreryLobes.f90 * dfg.y - orreryLobes.single;
    orreryLobes.diffuse = surface.color.rgb * ((1.0 - metallic) * (1.0 - orreryLargest(dielectric * dielectricGain)));
}

// For a surface with no layers. Call it before `directLight`.
void orreryWeighLobes(Surface surface) {
    if (surface.physical) orreryWeighLobes(surface, surface.color.rgb, vec3(0.04), 1.0);
}

#ifdef ORRERY_LAYERED
#include "layers.glsl"
#endif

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

#ifdef ORRERY_ANISOTROPY
    mat3 axes = orreryLayers.anisotropyAxes;
    float specular = orrery_DV_GGXAnisotropic(toEye * axes, toLight * axes, halfway * axes, orreryLayers.alphas);
#else
    float specular = orrery_DV_GGX(orreryCosine(surface.normal, toEye), NoL, NoH, surface.gloss.y * surface.gloss.y);
#endif
    vec3 light = (orreryLobes.diffuse + orrery_F_Schlick(orreryLobes.f0, orreryLobes.f90, dot(toEye, halfway)) * specular) * NoL;
#ifdef ORRERY_LAYERED
    light += orreryEvaluateLayers(surface, toEye, toLight, halfway);
#endif
    return light;
}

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

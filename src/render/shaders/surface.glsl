// Every model, in every pass.
#define SURFACE
struct OrreryInputs {
    vec4 baseColorFactor;
    vec3 emissiveFactor;
    float normalMapScale;
    vec2 glossFactors; // as Surface.gloss
    float ambientFactor;
    float mirrorFactor;
    float isBlended;
    float isAdditive;
    float maskCutoff;
    float takesShadows;
    float firstDeform;
    float morphCount;
    float colorPremultiplied;
    float emissivePremultiplied;
    float glassStep; // a GlassStep: 0 refracts, 1 tints and 2 reflects
    vec4 shaderValues;
};
uniform OrreryInputs inputs;
#define values inputs.shaderValues

#ifdef ORRERY_MATERIAL_BLOCK
// Laid out as MaterialBlock in material_block.hpp.
layout(std140) uniform OrreryMaterial {
    vec4 dielectric;  // its reflectance head-on, and the strength of all its reflection
    vec4 sheen;       // its colour and roughness
    vec4 iridescence; // its strength, ior, and least and most thickness
    vec3 absorption;  // for each of the world's units
    float ior;
    vec2 anisotropyDirection;
    float anisotropy;
    float occlusionStrength;
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    float transmission;
    vec4 thickness;      // in x
    vec4 placements[34]; // for each kind of map, a matrix and then an offset
} orreryMaterial;
#endif

#include "surface_varyings.glsl"
#include "lighting.glsl"
#include "own"

#ifdef VERTEX
#include "surface_vertex.glsl"
#else

#ifdef G_BUFFER
layout(location = 1) out vec4 diffuseOut;
layout(location = 2) out vec4 normalOut;
layout(location = 3) out vec4 materialOut;
#endif

#include "material_maps.glsl"
#include "environment.glsl"
#include "ambient_light.glsl"
#include "image_light.glsl"
#ifdef ORRERY_GLASS
#include "glass.glsl"
#endif

void main() {
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    Surface surface = surfaceHere(normal);

    // The G-buffer has no room for layers, so a surface that has them is lit here in both pipelines.
    float deferred = 0.0;
#if defined(BLINN_PHONG) || defined(PBR_SHADING)
#ifdef ORRERY_LAYERED
    orreryWeighLayers(surface);
#else
    orreryWeighLobes(surface);
#endif
    vec3 light = indirectLight(surface) + surface.emission;
#if defined(G_BUFFER) && !defined(ORRERY_LAYERED)
    deferred = 1.0;
#else
    light += directLight(surface, sunlightAt(worldPosition, normal), gl_FragCoord.xy);
#endif
#else
    vec3 light = surface.color.rgb + surface.emission;
#endif

    // These come last, since derivatives are undefined beside a pixel that has been discarded.
#ifdef ORRERY_GLASS_SHADOW // a shadow map holds no shades, so what passes most of the light casts no shadow
    if (orreryMaterial.transmission * ORRERY_TRANSMISSION_MAP.r * (1.0 - surface.gloss.x) > 0.5) discard;
#endif
#ifdef MASKED
    if (surface.color.a < inputs.maskCutoff * meshColor.a) discard;
#endif
    orreryFadeLod();

    // Alpha is premultiplied, so that one blend function serves: an additive surface adds light and hides nothing.
    float opacity = mix(1.0, clamp(surface.color.a, 0.0, 1.0), inputs.isBlended);
    float hides = 1.0 - inputs.isAdditive;
#ifdef ORRERY_GLASS
    fragment = orreryGlassFragment(surface, light, inputs.isBlended > 0.0 ? opacity : min(meshColor.a, 1.0));
#else
    light = clamp(orreryFogged(light, worldPosition, hides), 0.0, 1000.0);
    fragment = vec4(light * lightScale, hides) * opacity;
#endif
#ifdef G_BUFFER
    diffuseOut = vec4(surface.color.rgb, inputs.takesShadows);
    normalOut = vec4(surface.normal * 0.5 + 0.5, deferred);
    materialOut = packGBufferMaterial(surface);
#endif
}

#endif

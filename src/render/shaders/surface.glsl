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
    vec4 shaderValues;
};
uniform OrreryInputs inputs;
#define values inputs.shaderValues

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

uniform sampler2D colorTexture;
uniform sampler2D normalTexture;
uniform sampler2D emissiveTexture;
uniform sampler2D metalRoughTexture;

// The tangents come from how the coordinates change across the picture: Schueler, "Normal Mapping without Precomputed
// Tangents", 2006.
vec3 normalFromNormalMap(vec3 normal) {
    vec3 alongX = cross(dFdy(worldPosition), normal);
    vec3 alongY = cross(normal, dFdx(worldPosition));
    vec3 toRight = alongX * dFdx(meshUv.x) + alongY * dFdy(meshUv.x);
    vec3 toBottom = alongX * dFdx(meshUv.y) + alongY * dFdy(meshUv.y);
    vec3 bump = texture(normalTexture, meshUv).xyz * 2.0 - 1.0;
    bump.xy *= inputs.normalMapScale * inversesqrt(max(vec2(dot(toRight, toRight), dot(toBottom, toBottom)), 1e-30));
    return normalize(toRight * bump.x - toBottom * bump.y + normal * bump.z);
}

Surface surfaceHere(vec3 normal) {
    Surface surface = Surface(worldPosition, normal, meshUv, meshColor * inputs.baseColorFactor, inputs.emissiveFactor, inputs.glossFactors, false);
#ifdef PBR_SHADING
    surface.physical = true;
#endif
#ifdef COLOR_MAP
    vec4 colorTexel = texture(colorTexture, meshUv);
    surface.color *= inputs.colorPremultiplied > 0.0 ? unpremultiplied(colorTexel) : colorTexel;
#endif
#if defined(NORMAL_MAP) && !defined(PLAIN)
    surface.normal = normalFromNormalMap(normal);
#endif
#ifdef EMISSIVE_MAP
    vec4 emissiveTexel = texture(emissiveTexture, meshUv);
    surface.emission *= (inputs.emissivePremultiplied > 0.0 ? unpremultiplied(emissiveTexel) : emissiveTexel).rgb;
#endif
#ifdef METAL_ROUGH_MAP
    surface.gloss *= texture(metalRoughTexture, meshUv).bg;
#endif
#ifdef HAS_shade
    shade(surface);
#endif
    return surface;
}

#include "environment.glsl"
#include "ambient_light.glsl"

vec3 indirectLight(Surface surface) {
    vec3 diffuse = surface.color.rgb * orreryDiffuseLight(surface.position, surface.normal) * inputs.ambientFactor;
#ifdef REFLECTS
    vec3 toEye = toEyeFrom(surface.position);
    vec3 mirrored = reflect(-toEye, surface.normal);
    if (!surface.physical) return diffuse + reflected(mirrored, 0.0) * inputs.mirrorFactor;
    // Schlick's Fresnel term, which roughness keeps from rising to 1 at grazing angles.
    float grazing = pow(1.0 - clamp(dot(surface.normal, toEye), 0.0, 0.999), 5.0);
    vec3 head = mix(vec3(0.04), surface.color.rgb, surface.gloss.x);
    vec3 fresnel = mix(head, max(vec3((1.0 - surface.gloss.y) * (1.0 - surface.gloss.y)), head), grazing);
    return diffuse * (1.0 - surface.gloss.x) * (1.0 - fresnel) + reflected(mirrored, surface.gloss.y) * fresnel;
#else
    return diffuse;
#endif
}

void main() {
    orreryFadeLod();
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    Surface surface = surfaceHere(normal);
#ifdef MASKED
    if (surface.color.a < inputs.maskCutoff * meshColor.a) discard;
#endif
#if defined(BLINN_PHONG) || defined(PBR_SHADING)
    const float lit = 1.0;
    vec3 light = indirectLight(surface) + surface.emission;
#ifndef G_BUFFER
    light += directLight(surface, sunlightAt(worldPosition, normal), gl_FragCoord.xy);
#endif
#else
    const float lit = 0.0;
    vec3 light = surface.color.rgb + surface.emission;
#endif

    // Alpha is premultiplied, so that one blend function serves: an additive surface adds light and hides nothing.
    float opacity = mix(1.0, clamp(surface.color.a, 0.0, 1.0), inputs.isBlended);
    float hides = 1.0 - inputs.isAdditive;
    light = clamp(orreryFogged(light, worldPosition, hides), 0.0, 1000.0);
    fragment = vec4(light * lightScale, hides) * opacity;
#ifdef G_BUFFER
    diffuseOut = vec4(surface.color.rgb, inputs.takesShadows);
    normalOut = vec4(surface.normal * 0.5 + 0.5, lit);
    materialOut = packGBufferMaterial(surface);
#endif
}

#endif

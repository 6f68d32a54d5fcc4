// Reads a material's maps. For each that it has, material_plan.cpp defines its coordinates and its texel, such as
// ORRERY_NORMAL_UV and ORRERY_NORMAL_MAP. With the material block, the texel of a map that it lacks is white.

uniform sampler2D colorTexture;
uniform sampler2D normalTexture;
uniform sampler2D emissiveTexture;
uniform sampler2D metalRoughTexture;
uniform sampler2D orreryLayerMap0;
uniform sampler2D orreryLayerMap1;
uniform sampler2D orreryLayerMap2;
#ifdef ORRERY_MAP_ARRAY
uniform sampler2DArray orreryLayerMap3;

// The maps for which no sampler is left are the layers of one texture, which repeats. So each is wrapped and snapped
// here. `wraps` are values of `Wrap`.
vec4 orreryArrayTexel(vec2 uv, int layer, ivec2 wraps, bool pixelated) {
    vec2 size = vec2(textureSize(orreryLayerMap3, 0));
    vec2 at = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(wraps, ivec2(2))) * size;
    at = mix(clamp(at, vec2(0.5), size - 0.5), at, equal(wraps, ivec2(0)));
    return textureGrad(orreryLayerMap3, vec3((pixelated ? floor(at) + 0.5 : at) / size, layer), dFdx(uv), dFdy(uv));
}
#else
uniform sampler2D orreryLayerMap3;
#endif

// `map` is a value of `MaterialMap`.
#ifdef ORRERY_MATERIAL_BLOCK
#define orreryMapMatrix(map) mat2(orreryMaterial.placements[2 * map].xy, orreryMaterial.placements[2 * map].zw)
#define orreryPlaced(uv, map) (uv * orreryMapMatrix(map) + orreryMaterial.placements[2 * map + 1].xy)
#else
#define orreryMapMatrix(map) mat2(1.0)
#endif

// The directions of a map's right and top, and the normal. They turn with the map's placement, and all three are
// reversed on a back face. With no tangents, they come from how the coordinates change across the picture: Schueler,
// "Normal Mapping without Precomputed Tangents", 2006.
mat3 orreryTangentFrame(vec3 normal, vec2 uv, mat2 placement) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef ORRERY_TANGENTS
    vec3 tangent = orreryTangent.xyz - normal * dot(normal, orreryTangent.xyz);
    mat2x3 axes = mat2x3(tangent, cross(tangent, normal) * side * orreryTangent.w) * placement;
#else
    mat2x3 axes = outerProduct(cross(dFdy(worldPosition), normal), dFdx(uv)) + outerProduct(cross(normal, dFdx(worldPosition)), dFdy(uv));
#endif
    vec2 scales = side * inversesqrt(max(vec2(dot(axes[0], axes[0]), dot(axes[1], axes[1])), 1e-30));
    return mat3(axes[0] * scales.x, -axes[1] * scales.y, normal);
}

vec3 orreryMappedNormal(mat3 frame, vec4 texel, float scale) {
    vec3 bump = texel.xyz * 2.0 - 1.0;
    if (texel.b == 0.0) bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 1e-6)); // it is compressed to two channels
    return normalize(frame * vec3(bump.xy * scale, bump.z));
}

#ifdef ORRERY_LAYERED
// The compiler drops what belongs to a layer that the material does not have.
void orreryReadLayers(vec3 normal) {
    orreryLayers.dielectric = orreryMaterial.dielectric * vec4(ORRERY_SPECULAR_COLOR_MAP.rgb, ORRERY_SPECULAR_MAP.a);
    orreryLayers.clearcoat = orreryMaterial.clearcoat * ORRERY_CLEARCOAT_MAP.r;
    orreryLayers.clearcoatRoughness = orreryMaterial.clearcoatRoughness * ORRERY_CLEARCOAT_ROUGHNESS_MAP.g;
    orreryLayers.clearcoatNormal = normal;
#if defined(ORRERY_CLEARCOAT_NORMAL_UV) && !defined(PLAIN)
    orreryLayers.clearcoatNormal = orreryMappedNormal(orreryTangentFrame(normal, ORRERY_CLEARCOAT_NORMAL_UV, orreryMapMatrix(9)),
                                                      ORRERY_CLEARCOAT_NORMAL_MAP, orreryMaterial.clearcoatNormalScale);
#endif
    orreryLayers.sheenColor = orreryMaterial.sheen.rgb * ORRERY_SHEEN_COLOR_MAP.rgb;
    orreryLayers.sheenRoughness = orreryMaterial.sheen.a * ORRERY_SHEEN_ROUGHNESS_MAP.a;
    orreryLayers.transmission = orreryMaterial.transmission * ORRERY_TRANSMISSION_MAP.r;
    orreryLayers.thickness = orreryMaterial.thickness.x * ORRERY_THICKNESS_MAP.g;
    orreryLayers.iridescence = orreryMaterial.iridescence.x * ORRERY_IRIDESCENCE_MAP.r;
    orreryLayers.nanometres = mix(orreryMaterial.iridescence.z, orreryMaterial.iridescence.w, ORRERY_IRIDESCENCE_THICKNESS_MAP.g);
    orreryLayers.anisotropy = orreryMaterial.anisotropy * ORRERY_ANISOTROPY_MAP.b;
    vec2 turn = orreryMaterial.anisotropyDirection;
#ifdef ORRERY_ANISOTROPY_UV
    turn = mat2(turn, -turn.y, turn.x) * (ORRERY_ANISOTROPY_MAP.rg * 2.0 - 1.0);
#else
#define ORRERY_ANISOTROPY_UV meshUv
#endif
    orreryLayers.anisotropyDirection = orreryTangentFrame(normal, ORRERY_ANISOTROPY_UV, orreryMapMatrix(16)) * vec3(turn, 0.0);
}
#endif

Surface surfaceHere(vec3 normal) {
    Surface surface = Surface(worldPosition, normal, meshUv, meshColor * inputs.baseColorFactor, inputs.emissiveFactor, inputs.glossFactors, false);
#ifdef PBR_SHADING
    surface.physical = true;
#endif
#ifdef ORRERY_COLOR_UV
    vec4 colorTexel = ORRERY_COLOR_MAP;
    surface.color *= inputs.colorPremultiplied > 0.0 ? unpremultiplied(colorTexel) : colorTexel;
#endif
#if defined(ORRERY_NORMAL_UV) && !defined(PLAIN)
    surface.normal = orreryMappedNormal(orreryTangentFrame(normal, ORRERY_NORMAL_UV, orreryMapMatrix(1)), ORRERY_NORMAL_MAP, inputs.normalMapScale);
#endif
#ifdef ORRERY_EMISSIVE_UV
    vec4 emissiveTexel = ORRERY_EMISSIVE_MAP;
    surface.emission *= (inputs.emissivePremultiplied > 0.0 ? unpremultiplied(emissiveTexel) : emissiveTexel).rgb;
#endif
#ifdef ORRERY_METAL_ROUGH_UV
    surface.gloss *= ORRERY_METAL_ROUGH_MAP.bg;
#endif
#ifdef ORRERY_LAYERED
    orreryReadLayers(normal);
#endif
#ifdef HAS_shade
    shade(surface);
#endif
    return surface;
}

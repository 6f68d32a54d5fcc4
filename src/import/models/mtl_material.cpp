// MTL's materials, with the options of their maps and Exocortex's extension for PBR. The extension's numbers are those
// of Burley's "Physically-Based Shading at Disney", 2012, as Blender's are.
#include "mtl_material.hpp"

#include <algorithm>

namespace orrery {
namespace {

Color colorOfMtl(std::span<const float, 3> it) {
    return {it[0], it[1], it[2]};
}

float meanOfMtl(std::span<const float, 3> it) {
    return (it[0] + it[1] + it[2]) / 3;
}

bool mtlStates(const tinyobj::material_t& in, const char* keyword) {
    return in.unknown_parameter.contains(concat("has_", keyword));
}

ClassicMap mapOfMtl(const Texture* texture, const tinyobj::texture_option_t& options) {
    const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
    const std::size_t channel = std::min<std::size_t>(std::string_view{"rgbl"}.find(options.imfchan), 4);
    return {.texture = texture,
            .transform = {{options.origin_offset[0], options.origin_offset[1]}, {options.scale[0], options.scale[1]}},
            .wrapU = wrap,
            .wrapV = wrap,
            .channel = static_cast<ClassicMap::Channel>(channel),
            .base = options.brightness,
            .gain = options.contrast};
}

Material physicalOfMtl(const tinyobj::material_t& in, const ClassicMaterial& classic) {
    Material out{.metallic = classicShare(in.metallic)};
    if (mtlStates(in, "Ns")) out.roughness = 1 - std::sqrt(classicShare(in.shininess / 1000)); // Blender's rule
    if (mtlStates(in, "Pr")) out.roughness = classicShare(in.roughness);

    out.clearcoat = {.strength = classicShare(in.clearcoat_thickness)};
    if (out.clearcoat.strength > 0) out.clearcoat.roughness = classicShare(in.clearcoat_roughness);
    constexpr float sheenRoughness = 0.3f; // Burley's sheen has none, and shows only at grazing angles
    if (const float sheen = classic.sheenMap ? 1 : classicShare(in.sheen); sheen > 0)
        out.sheen = {.color = white * sheen, .roughness = sheenRoughness};
    if (const float anisotropy = classicShare(in.anisotropy); anisotropy > 0)
        out.anisotropy = {.strength = anisotropy,
                          .rotation = 2 * pi * classicShare(glm::fract(in.anisotropy_rotation))};
    if (mtlStates(in, "Tf")) out.transmission.strength = classicShare(meanOfMtl(in.transmittance));

    // Exporters write an index of 1 for "none", and in Blender it matters only to glass. So elsewhere `Ks` sets the
    // reflectance if there is one, with 0.5 for the usual 4%.
    constexpr float maxMtlIor = 10;
    const bool hasSpecular = mtlStates(in, "Ks") || classic.specularMap;
    if (hasSpecular && out.transmission.strength == 0) {
        out.dielectric.color = white * (2 * (classic.specularMap ? 1 : classicShare(meanOfMtl(in.specular))));
    } else if (in.ior > 1) {
        out.ior = std::min(in.ior, maxMtlIor);
    }
    return out;
}

} // namespace

ClassicMaterial classicOfMtl(Conversion& conversion, const tinyobj::material_t& in,
                             FunctionRef<const Texture*(const std::string& reference)> find) {
    const auto map = [&](const std::string& reference, const tinyobj::texture_option_t& options) {
        return mapOfMtl(find(reference), options);
    };
    const bool hasNorm = !in.normal_texname.empty();
    const bool repeatsColor = in.ambient_texname == in.diffuse_texname;
    ClassicMaterial out{
        .color = colorOfMtl(in.diffuse),
        .emissive = colorOfMtl(in.emission),
        .specular = colorOfMtl(in.specular),
        .shininess = in.shininess,
        .opacity = in.dissolve,
        .normalScale = (hasNorm ? in.normal_texopt : in.bump_texopt).bump_multiplier,
        .colorMap = map(in.diffuse_texname, in.diffuse_texopt),
        .opacityMap = map(in.alpha_texname, in.alpha_texopt),
        .normalMap = hasNorm ? map(in.normal_texname, in.normal_texopt) : map(in.bump_texname, in.bump_texopt),
        .emissiveMap = map(in.emissive_texname, in.emissive_texopt),
        .occlusionMap = map(in.displacement_texname, in.displacement_texopt), // where `checkedMtl` puts map_ao
        .ambientMap = repeatsColor ? ClassicMap{} : map(in.ambient_texname, in.ambient_texopt),
        .metallicMap = map(in.metallic_texname, in.metallic_texopt),
        .roughnessMap = map(in.roughness_texname, in.roughness_texopt),
        .sheenMap = map(in.sheen_texname, in.sheen_texopt)};
    if (out.colorMap.base != 0 || out.emissiveMap.base != 0) conversion.leaveOut("the base of -mm on colour maps");

    const auto isStated = [&](const char* keyword) { return mtlStates(in, keyword); };
    if (out.metallicMap || out.roughnessMap || out.sheenMap ||
        std::ranges::any_of(std::array{"Pr", "Pm", "Ps", "Pc", "aniso"}, isStated)) {
        out.specularMap = map(in.specular_texname, in.specular_texopt);
        out.physical = physicalOfMtl(in, out);
    } else if (!in.specular_texname.empty()) {
        conversion.leaveOut("the map_Ks textures of Blinn-Phong materials");
    }
    return out;
}

} // namespace orrery

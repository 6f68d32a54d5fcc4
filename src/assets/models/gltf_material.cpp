#include "gltf_material.hpp"

namespace orrery {

void describeGltfMaterial(Material& material, float& emissiveStrength, GltfProperties& properties) {
    constexpr GltfRange share{0, 1};
    constexpr GltfRange notNegative{0};
    const auto extension = [&](const char* name) { properties.enter("extensions", name); };

    // These have no range, since a game's own materials may go beyond glTF's.
    properties.enter("pbrMetallicRoughness");
    properties.color("baseColorFactor", material.color, white, 4);
    properties.number("metallicFactor", material.metallic, 1);
    properties.number("roughnessFactor", material.roughness, 1);
    properties.map("baseColorTexture", MaterialMap::color);
    properties.map("metallicRoughnessTexture", MaterialMap::metalRough);

    properties.enter(nullptr);
    properties.color("emissiveFactor", material.emissive, black, 3);
    properties.number("alphaCutoff", material.maskCutoff, 0.5f);
    properties.map("emissiveTexture", MaterialMap::emissive);
    properties.map("normalTexture", MaterialMap::normal, "scale", &material.normalScale);
    properties.map("occlusionTexture", MaterialMap::occlusion, "strength", &material.occlusionStrength);

    extension("KHR_materials_emissive_strength");
    properties.number("emissiveStrength", emissiveStrength, 1);

    extension("KHR_materials_ior");
    properties.number("ior", material.ior, 1.5f, notNegative);

    extension("KHR_materials_specular");
    properties.number("specularFactor", material.dielectric.strength, 1, share);
    properties.color("specularColorFactor", material.dielectric.color, white, 3, notNegative);
    properties.map("specularTexture", MaterialMap::specular);
    properties.map("specularColorTexture", MaterialMap::specularColor);

    extension("KHR_materials_clearcoat");
    properties.number("clearcoatFactor", material.clearcoat.strength, 0, share);
    properties.number("clearcoatRoughnessFactor", material.clearcoat.roughness, 0, share);
    properties.map("clearcoatTexture", MaterialMap::clearcoat);
    properties.map("clearcoatRoughnessTexture", MaterialMap::clearcoatRoughness);
    properties.map("clearcoatNormalTexture", MaterialMap::clearcoatNormal, "scale", &material.clearcoat.normalScale);

    extension("KHR_materials_sheen");
    properties.color("sheenColorFactor", material.sheen.color, black, 3, share);
    properties.number("sheenRoughnessFactor", material.sheen.roughness, 0, share);
    properties.map("sheenColorTexture", MaterialMap::sheenColor);
    properties.map("sheenRoughnessTexture", MaterialMap::sheenRoughness);

    extension("KHR_materials_transmission");
    properties.number("transmissionFactor", material.transmission.strength, 0, share);
    properties.map("transmissionTexture", MaterialMap::transmission);

    extension("KHR_materials_volume");
    properties.number("thicknessFactor", material.transmission.thickness, 0, notNegative);
    properties.number("attenuationDistance", material.transmission.attenuationDistance, 0, notNegative);
    properties.color("attenuationColor", material.transmission.attenuationColor, white, 3, share);
    properties.map("thicknessTexture", MaterialMap::thickness);

    extension("KHR_materials_iridescence");
    properties.number("iridescenceFactor", material.iridescence.strength, 0, share);
    properties.number("iridescenceIor", material.iridescence.ior, 1.3f, {1});
    properties.number("iridescenceThicknessMinimum", material.iridescence.minNanometres, 100, notNegative);
    properties.number("iridescenceThicknessMaximum", material.iridescence.maxNanometres, 400, notNegative);
    properties.map("iridescenceTexture", MaterialMap::iridescence);
    properties.map("iridescenceThicknessTexture", MaterialMap::iridescenceThickness);

    extension("KHR_materials_anisotropy");
    properties.number("anisotropyStrength", material.anisotropy.strength, 0, share);
    properties.number("anisotropyRotation", material.anisotropy.rotation, 0);
    properties.map("anisotropyTexture", MaterialMap::anisotropy);
}

} // namespace orrery

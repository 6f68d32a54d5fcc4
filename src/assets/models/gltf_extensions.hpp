// The glTF extensions that the engine knows. A test holds the table in docs/gltf.md to this list.
#pragma once

#include "gltf_json.hpp"

#include <array>

namespace orrery {

enum class GltfSupport : std::uint8_t {
    read,    ///< by `loadGltf`
    packed,  ///< decoded at pack time, so that no game carries the decoder
    ignored, ///< the model is whole without it, so it gives only a warning, even where a file requires it
};

struct GltfExtension {
    const char* name;
    GltfSupport support = GltfSupport::read;
};

inline constexpr std::array<GltfExtension, 22> gltfExtensions{{
    {"KHR_materials_anisotropy"},
    {"KHR_materials_clearcoat"},
    {"KHR_materials_emissive_strength"},
    {"KHR_materials_ior"},
    {"KHR_materials_iridescence"},
    {"KHR_materials_pbrSpecularGlossiness"},
    {"KHR_materials_sheen"},
    {"KHR_materials_specular"},
    {"KHR_materials_transmission"},
    {"KHR_materials_unlit"},
    {"KHR_materials_variants"},
    {"KHR_materials_volume"},
    {"KHR_mesh_quantization"},
    {"KHR_texture_transform"},
    {"EXT_mesh_gpu_instancing"},
    {"EXT_meshopt_compression", GltfSupport::packed},
    {"EXT_texture_webp", GltfSupport::packed},
    {"KHR_draco_mesh_compression", GltfSupport::packed},
    {"EXT_lights_image_based", GltfSupport::ignored},
    {"KHR_lights_punctual", GltfSupport::ignored}, // Blender marks it as required
    {"KHR_xmp", GltfSupport::ignored},
    {"KHR_xmp_json_ld", GltfSupport::ignored},
}};

/// The extensions that a file uses or requires, each once and in its order.
std::vector<std::string_view> gltfExtensionsOf(const nlohmann::json& root);

/// Fails if the file requires an extension that is unknown, or one that needs packing unless `isPacking`.
Result<> checkGltfExtensions(const nlohmann::json& root, bool isPacking);

/// Whether a file that uses the extension loses something.
bool isGltfExtensionLeftOut(std::string_view name);

} // namespace orrery

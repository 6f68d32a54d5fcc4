#pragma once

#include "gltf_source.hpp"

#include <map>

namespace orrery {

/// Decodes the images that a model uses, each once. One that cannot be read gives a warning, and nothing.
class GltfImages {
public:
    /// `files` receives what `loadGltf` says of its `imageFiles`.
    GltfImages(GltfSource& source, std::vector<Image>& images, std::vector<Bytes>* files)
        : source_(source), images_(images), files_(files) {}

    /// The index of a texture's image among the model's.
    std::optional<std::uint32_t> of(const nlohmann::json& texture);

    /// A metallic-roughness map whose roughness is 1 - `glossiness` x the alpha of another image. Nothing if that image
    /// is opaque.
    std::optional<std::uint32_t> roughnessFromGlossiness(std::uint32_t image, float glossiness);

private:
    std::optional<std::uint32_t> decode(const nlohmann::json& index);
    std::uint32_t add(Image image, ByteSpan file);

    GltfSource& source_;
    std::vector<Image>& images_;
    std::vector<Bytes>* files_;
    std::map<int, std::optional<std::uint32_t>> decoded_;   ///< by the file's index
    std::map<int, std::optional<std::uint32_t>> roughness_; ///< by image and glossiness
    std::size_t pixelsMade_ = 0;
};

} // namespace orrery

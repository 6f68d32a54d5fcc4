#pragma once

#include <orrery/assets/gltf.hpp>

namespace orrery {

/// Decodes WebP. Games link no such function.
using GltfImageDecoder = Result<Image> (*)(ByteSpan bytes, std::string_view name);

/// `loadGltf`, which is for pack time if it is given a decoder.
Result<Model> loadGltfWith(GltfImageDecoder decoder, const std::string& path, const FileReader& read,
                           std::vector<Bytes>* imageFiles, const GltfOptions& options);

} // namespace orrery

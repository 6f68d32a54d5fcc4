// A glTF file that is being read.
#pragma once

#include "../libraries/tinygltf.hpp"
#include "gltf_json.hpp"
#include "gltf_read.hpp"

#include <set>

namespace orrery {

struct GltfSource {
    std::string path;
    nlohmann::json json{}; ///< for materials, of which tinygltf knows too little
    tinygltf::Model file{};
    GltfImageDecoder decoder = nullptr;
    GltfOptions options{};
    std::set<std::string> warnings{};

    /// Logs each message once, with the file's name. A file with very many faults has only its first ones named.
    void warn(const std::string& message);
};

/// Null where it is missing, or where `object` is no object.
inline const tinygltf::Value& gltfValue(const tinygltf::Value& object, const char* key) {
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

} // namespace orrery

// Writes geometry into the first buffer of a glTF file.
#pragma once

#include "../libraries/tinygltf.hpp"

#include <orrery/assets/mesh.hpp>
#include <orrery/core/bytes.hpp>

namespace orrery {

/// Returns the new item's index.
template <class T> int append(std::vector<T>& list, T value) {
    list.push_back(std::move(value));
    return static_cast<int>(list.size() - 1);
}

inline std::vector<double> doubles(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// Returns the index of a new buffer view.
int addGltfView(tinygltf::Model& file, const Bytes& bytes, int target);

/// Returns the index of a new accessor.
int addGltfFloats(tinygltf::Model& file, std::span<const float> numbers, int type, int target = 0);

/// A primitive with no material. It has texture coordinates if `isMapped`, or if `keepsAllUvs` and they are not all 0.
tinygltf::Primitive addGltfGeometry(tinygltf::Model& file, const Mesh& mesh, bool isMapped, bool keepsAllUvs);

} // namespace orrery

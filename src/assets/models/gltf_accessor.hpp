// Reads glTF's accessors: interleaved, sparse, or quantised to any type of component (KHR_mesh_quantization).
#pragma once

#include "../libraries/tinygltf.hpp"

#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <algorithm>

namespace orrery {

/// Null where a file refers to something that it does not have.
template <class T> const T* element(const std::vector<T>& list, int index) {
    return index >= 0 && static_cast<std::size_t>(index) < list.size() ? &list[static_cast<std::size_t>(index)]
                                                                       : nullptr;
}

/// `width` numbers for each element. Doubles hold every component type exactly.
struct GltfNumbers {
    std::vector<double> values;
    std::size_t width = 0;

    std::size_t count() const { return width > 0 ? values.size() / width : 0; }

    Vec4 at(std::size_t index, Vec4 rest) const {
        for (std::size_t i = 0; i < std::min<std::size_t>(width, 4); ++i)
            rest[static_cast<int>(i)] = static_cast<float>(values[index * width + i]);
        return rest;
    }
};

Result<GltfNumbers> readGltfAccessor(const tinygltf::Model& file, int index);

/// All the numbers of an accessor, as one flat list.
Result<std::vector<float>> readGltfFloats(const tinygltf::Model& file, int accessor);

} // namespace orrery

// tinygltf checks no offset, size or index, so each is checked here before it is followed.
#include "gltf_accessor.hpp"

#include <orrery/core/bytes.hpp>

#include <bit>
#include <utility>

namespace orrery {
namespace {

/// How the elements of an accessor, or of its sparse part, lie in a buffer view.
struct Layout {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1; ///< numbers in an element
    int componentType = 0;
    bool normalized = false;
};

double readNumber(ByteReader& reader, const Layout& layout) {
    const auto scaled = [&](double value, double full) {
        return layout.normalized ? std::max(value / full, -1.0) : value;
    };
    switch (layout.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return scaled(static_cast<std::int8_t>(reader.fixed<std::uint8_t>()), 127);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return scaled(reader.fixed<std::uint8_t>(), 255);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return scaled(static_cast<std::int16_t>(reader.fixed<std::uint16_t>()), 32767);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return scaled(reader.fixed<std::uint16_t>(), 65535);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return std::bit_cast<float>(reader.fixed<std::uint32_t>());
    default: return reader.fixed<std::uint32_t>();
    }
}

Result<std::vector<double>> readView(const tinygltf::Model& file, const Layout& layout) {
    const tinygltf::BufferView* view = element(file.bufferViews, layout.view);
    const tinygltf::Buffer* buffer = view != nullptr ? element(file.buffers, view->buffer) : nullptr;
    if (buffer == nullptr) return fail("refers to a buffer that is not there");
    const int componentSize = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(layout.componentType));
    if (componentSize < 1 || componentSize > 4) return fail("has the unknown component type ", layout.componentType);

    const std::size_t elementSize = layout.width * static_cast<std::size_t>(componentSize);
    const std::size_t stride = std::max(view->byteStride, elementSize);
    ByteReader whole{buffer->data};
    whole.raw(view->byteOffset);
    ByteReader reader{whole.raw(view->byteLength)};
    reader.raw(layout.offset);
    if (layout.count > 0 &&
        (reader.remaining() < elementSize || (reader.remaining() - elementSize) / stride < layout.count - 1)) {
        return fail("reaches past the end of its buffer");
    }

    std::vector<double> values;
    values.reserve(layout.count * layout.width);
    for (std::size_t i = 0; i < layout.count; ++i) {
        if (i > 0) reader.raw(stride - elementSize);
        for (std::size_t c = 0; c < layout.width; ++c) values.push_back(readNumber(reader, layout));
    }
    // Normals are computed from products of two of these numbers, which must also fit a float.
    constexpr double maxMagnitude = 1e18;
    if (!std::all_of(values.begin(), values.end(), [](double value) { return std::abs(value) <= maxMagnitude; })) {
        return fail("holds a number that is not finite, or is beyond 10^18");
    }
    return values;
}

Result<> applySparse(const tinygltf::Model& file, const tinygltf::Accessor& accessor, Layout layout,
                     GltfNumbers& numbers) {
    const auto& sparse = accessor.sparse;
    if (sparse.count < 0 || std::cmp_greater(sparse.count, accessor.count))
        return fail("has a sparse count out of range");
    layout.view = sparse.values.bufferView;
    layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    layout.count = static_cast<std::size_t>(sparse.count);
    const auto values = readView(file, layout);
    const auto places = readView(file, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                                        layout.count, 1, sparse.indices.componentType});
    if (!values || !places) return fail(values ? places.error() : values.error());

    for (std::size_t i = 0; i < layout.count; ++i) {
        const double place = (*places)[i];
        if (place < 0 || place >= static_cast<double>(numbers.count())) return fail("has a sparse index out of range");
        std::copy_n(&(*values)[i * layout.width], layout.width,
                    &numbers.values[static_cast<std::size_t>(place) * layout.width]);
    }
    return {};
}

} // namespace

Result<GltfNumbers> readGltfAccessor(const tinygltf::Model& file, int index) {
    const tinygltf::Accessor* accessor = element(file.accessors, index);
    if (accessor == nullptr) return fail("accessor ", index, " is not there");
    const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor->type));
    if (width < 1 || width > 16) return fail("accessor ", index, " is of an unknown type");

    const Layout layout{accessor->bufferView,    accessor->byteOffset, accessor->count, static_cast<std::size_t>(width),
                        accessor->componentType, accessor->normalized};
    auto values = layout.view >= 0 ? readView(file, layout) : std::vector<double>(layout.count * layout.width);
    if (!values) return fail("accessor ", index, " ", values.error().message);

    GltfNumbers numbers{std::move(*values), layout.width};
    const Result<> patched = accessor->sparse.isSparse ? applySparse(file, *accessor, layout, numbers) : Result<>{};
    if (!patched) return fail("accessor ", index, " ", patched.error().message);
    return numbers;
}

Result<std::vector<float>> readGltfFloats(const tinygltf::Model& file, int accessor) {
    const Result<GltfNumbers> numbers = readGltfAccessor(file, accessor);
    if (!numbers) return fail(numbers.error());
    return std::vector<float>(numbers->values.begin(), numbers->values.end());
}

} // namespace orrery

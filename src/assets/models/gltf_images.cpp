#include "gltf_images.hpp"

#include "../images/orientation.hpp"
#include "../parsing/base64.hpp"
#include "gltf_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

ByteSpan storedBytesOf(const tinygltf::Model& file, const tinygltf::Image& image) {
    const tinygltf::BufferView* view = element(file.bufferViews, image.bufferView);
    const tinygltf::Buffer* buffer = view != nullptr ? element(file.buffers, view->buffer) : nullptr;
    if (buffer == nullptr) return image.image;
    ByteReader reader{buffer->data};
    reader.raw(view->byteOffset);
    return reader.raw(view->byteLength);
}

} // namespace

std::optional<std::uint32_t> GltfImages::of(const nlohmann::json& texture) {
    const nlohmann::json& webp =
        gltfMember(gltfMember(gltfMember(texture, "extensions"), "EXT_texture_webp"), "source");
    const nlohmann::json& fallback = gltfMember(texture, "source");
    std::optional<std::uint32_t> image;
    if (source_.decoder != nullptr || fallback.is_null()) image = decode(webp);
    return image ? image : decode(fallback);
}

std::optional<std::uint32_t> GltfImages::decode(const nlohmann::json& index) {
    if (index.is_null()) return std::nullopt;
    const int number = index.is_number_integer() ? index.get<int>() : -1;
    const tinygltf::Image* stored = element(source_.file.images, number);
    if (stored == nullptr) {
        source_.warn("a texture refers to an image that is not there");
        return std::nullopt;
    }
    const auto [entry, isNew] = decoded_.try_emplace(number);
    if (!isNew) return entry->second;

    // tinygltf takes a data URI for a file's name unless it knows the media type.
    const std::string_view uri = stored->uri;
    const bool isInline = uri.starts_with("data:");
    const Bytes inlined = isInline ? decodeBase64(uri.substr(uri.find(',') + 1)).value_or(Bytes{}) : Bytes{};
    const ByteSpan bytes = isInline ? inlined : storedBytesOf(source_.file, *stored);
    const std::string name = uri.empty() || isInline ? concat("image ", number) : stored->uri;

    const bool isWebp = asText(bytes).starts_with("RIFF");
    const auto decoder = isWebp && source_.decoder != nullptr ? source_.decoder : decodeStoredImage;
    Result<Image> image = bytes.empty() ? fail(name, " is missing") : decoder(bytes, name);
    if (image) entry->second = add(std::move(*image), isWebp ? ByteSpan{} : bytes);
    if (!image) source_.warn(image.error().message);
    return entry->second;
}

std::optional<std::uint32_t> GltfImages::roughnessFromGlossiness(std::uint32_t image, float glossiness) {
    // Each material could ask for a large image of its own, at the cost of a few bytes in the file.
    constexpr std::size_t maxPixelsMade = std::size_t{1} << 27;
    const auto gloss = static_cast<int>(std::lround(glossiness * 255));
    const auto [entry, isNew] = roughness_.try_emplace(static_cast<int>(image) * 256 + gloss);
    if (!isNew) return entry->second;

    const std::span<const Pixel> pixels = images_[image].pixels();
    if (pixelsMade_ + pixels.size() > maxPixelsMade) {
        source_.warn(concat("left out: glossiness maps past the limit of ", maxPixelsMade, " pixels"));
        return std::nullopt;
    }
    pixelsMade_ += pixels.size();
    if (std::all_of(pixels.begin(), pixels.end(), [](Pixel pixel) { return pixel.a == 255; })) return std::nullopt;
    Image made = images_[image];
    for (Pixel& pixel : made.pixels()) pixel = {255, static_cast<std::uint8_t>(255 - (pixel.a * gloss + 127) / 255), 0};
    entry->second = add(std::move(made), {});
    return entry->second;
}

std::uint32_t GltfImages::add(Image image, ByteSpan file) {
    images_.push_back(std::move(image));
    if (files_ != nullptr) files_->emplace_back(file.begin(), file.end());
    return static_cast<std::uint32_t>(images_.size() - 1);
}

} // namespace orrery

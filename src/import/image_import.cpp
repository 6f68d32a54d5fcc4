#include "../assets/images/orientation.hpp"
#include "images/float_formats.hpp"
#include "images/webp.hpp"
#include "libraries/stb_image.hpp"
#include "side_files.hpp"
#include "texture.hpp"

#include <orrery/core/encodings.hpp>
#include <orrery/import/float_images.hpp>

#include <algorithm>

namespace orrery {
namespace {

Result<Image> decodeOther(ByteSpan bytes, std::string_view label) {
    const Result<StbImage> decoded = decodeWithStb(bytes);
    if (!decoded) return fail(label, ": ", decoded.error().message);
    Image image{decoded->size};
    std::copy(decoded->pixels.begin(), decoded->pixels.end(), image.pixels().begin());
    return image;
}

/// ZSoft's format, which MD2 skins come in: run-length coded rows, of one plane with a palette or of three or four.
Result<Image> decodePcx(ByteSpan bytes, std::string_view label) {
    constexpr std::size_t headerBytes = 128;
    constexpr std::size_t paletteBytes = 768;
    const auto word = [&](std::size_t at) { return int{ByteReader{bytes.subspan(at)}.fixed<std::uint16_t>()}; };
    if (bytes.size() < headerBytes) return fail(label, ": the file is cut short");
    const Int2 size{word(8) - word(4) + 1, word(10) - word(6) + 1};
    const std::size_t planes = bytes[65];
    const auto planeBytes = static_cast<std::size_t>(word(66));
    if (bytes[3] != 8 || planes == 0 || planes == 2 || planes > 4)
        return fail(label, ": only PCX files of 8, 24 or 32 bits are read");
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > Image::maxSide || word(66) < size.x)
        return fail(label, ": its size of ", size.x, "x", size.y, " pixels is damaged or over the limit");
    if (planes == 1 && bytes.size() < headerBytes + paletteBytes) return fail(label, ": the file is cut short");

    const ByteSpan palette = bytes.last(planes == 1 ? paletteBytes : 0);
    ByteReader reader{bytes.subspan(headerBytes, bytes.size() - headerBytes - palette.size())};
    Bytes rows;
    while (rows.size() < planes * planeBytes * static_cast<std::size_t>(size.y)) {
        const auto code = reader.fixed<std::uint8_t>();
        const bool isRun = code >= 0xc0;
        rows.insert(rows.end(), isRun ? code - 0xc0u : 1u, isRun ? reader.fixed<std::uint8_t>() : code);
        if (!reader.ok()) return fail(label, ": the file is cut short");
    }
    Image image{size};
    const auto width = static_cast<std::size_t>(size.x);
    for (std::size_t i = 0; i < image.pixels().size(); ++i) {
        const std::size_t at = i / width * planes * planeBytes + i % width;
        std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
        for (std::size_t c = 0; c < std::max<std::size_t>(planes, 3); ++c)
            channels[c] = planes == 1 ? palette[std::size_t{rows[at]} * 3 + c] : rows[at + c * planeBytes];
        image.pixels()[i] = {channels[0], channels[1], channels[2], channels[3]};
    }
    return image;
}

bool isJpeg(ByteSpan bytes) {
    return asText(bytes).starts_with("\xff\xd8");
}

const char* extensionFor(const Texture& texture) {
    return isJpeg(texture.file) ? ".jpg" : ".png";
}

bool isPngOrJpeg(ByteSpan bytes) {
    return isJpeg(bytes) || asText(bytes).starts_with("\x89PNG");
}

/// Each frame of a GIF follows a graphic control block. An animated PNG says so before its pixels.
bool isAnimated(std::string_view file) {
    constexpr std::string_view control{"\0\x21\xf9\x04", 4};
    if (file.starts_with("GIF8")) {
        const std::size_t first = file.find(control.substr(1));
        return first != std::string_view::npos && file.find(control, first) != std::string_view::npos;
    }
    return file.starts_with("\x89PNG") && file.find("acTL") < file.find("IDAT");
}

/// Detects the format from the contents, since extensions are often wrong.
Result<Image> decodeAny(ByteSpan bytes, std::string_view label) {
    if (isPngOrJpeg(bytes)) return decodeStoredImage(bytes, label);
    if (isWebp(bytes)) return decodeWebp(bytes, label);
    if (isFloatImage(bytes)) {
        const Result<FloatImage> light = decodeFloatImage(bytes, label);
        if (!light) return fail(light.error());
        return light->toneMapped();
    }
    // A TGA file has no tag, but its second byte is 0 or 1.
    if (bytes.size() > 2 && bytes[0] == 10 && bytes[1] > 1 && bytes[2] == 1) return decodePcx(bytes, label);

    // stb_image silently reads past the end of a truncated file in the other formats. A complete file decodes to the
    // same image whatever bytes follow it, which is how truncation is detected.
    const std::string_view start = asText(bytes);
    const auto decode = start.starts_with("GIF8") || start.starts_with("8BPS") ? decodeOther : decodeStoredImage;
    Bytes padded{bytes.begin(), bytes.end()};
    for (int i = 0; i < 4096; ++i) padded.push_back(static_cast<std::uint8_t>(1 + i % 127));
    const Result<Image> withPadding = decode(padded, label);
    Result<Image> image = withPadding ? decode(bytes, label) : withPadding;
    if (image && *image != *withPadding) return fail(label, ": the file is cut short");
    return image;
}

} // namespace

Texture Texture::of(Image image) {
    Bytes file = encodePng(image);
    return {std::move(image), std::move(file)};
}

Result<Texture> decodeTexture(ByteSpan bytes, std::string_view label) {
    Result<Image> image = decodeAny(bytes, label);
    if (!image) return fail(image.error());
    if (!isPngOrJpeg(bytes)) return Texture::of(std::move(*image));
    return Texture{std::move(*image), {bytes.begin(), bytes.end()}};
}

Result<Texture> readTexture(Conversion& conversion, const Path& path) {
    const Result<Bytes> bytes = conversion.read(path);
    Result<Texture> texture = bytes ? decodeTexture(*bytes, conversion.label(path)) : fail(bytes.error());
    const std::optional<std::string> name = conversion.nameOf(path);
    if (texture && name && kindOfAsset(*name) == AssetKind::image)
        texture->name = concat(withoutExtension(*name), extensionFor(*texture));
    return texture;
}

std::optional<Texture> findTexture(Conversion& conversion, std::string_view reference, const Path& from) {
    const std::optional<Path> path = findSideImage(conversion, reference, from);
    Result<Texture> texture =
        path ? readTexture(conversion, *path) : fail("the texture ", detail::replaceStrays(reference), " is missing");
    if (texture) return std::move(*texture);
    conversion.warn(texture.error().message);
    return std::nullopt;
}

std::string addTexture(Conversion& conversion, const Texture& texture) {
    std::string name = texture.name;
    if (name.empty()) name = concat("generated/", toHex(Id::of(asText(texture.file)).hash()), extensionFor(texture));
    conversion.add(name, texture.file);
    return name;
}

Result<FloatImage> importFloatImage(const std::string& path) {
    const Result<Bytes> bytes = readFile(path);
    if (!bytes) return fail(bytes.error());
    if (isFloatImage(*bytes)) return decodeFloatImage(*bytes, path);
    const Result<Image> image = isJpeg(*bytes) ? decodeImage(*bytes, path) : decodeAny(*bytes, path);
    if (!image) return fail(image.error());
    return FloatImage{*image};
}

Result<Sky> importSky(const std::string& path) {
    const Result<FloatImage> panorama = importFloatImage(path);
    if (!panorama) return fail(panorama.error());
    return Sky::sphere(*panorama);
}

Result<> importImage(Conversion& conversion, ByteSpan bytes) {
    if (isFloatImage(bytes) && kindOfAsset(conversion.name()) == AssetKind::sky) {
        Result<FloatImage> panorama = decodeFloatImage(bytes, conversion.label());
        if (!panorama) return fail(panorama.error());
        conversion.finish(".sky", encodePackedSky(std::move(*panorama)));
        return {};
    }
    const Result<Texture> texture = decodeTexture(bytes, conversion.label());
    if (!texture) return fail(texture.error());
    if (isAnimated(asText(bytes)) || isAnimatedWebp(bytes)) conversion.leaveOut("frames past the first");
    conversion.finish(extensionFor(*texture), texture->file);
    return {};
}

} // namespace orrery

#include "packed_sky.hpp"

#include <orrery/assets/sky.hpp>

#include <stb_image.h>

#include <bit>
#include <climits>
#include <cmath>

namespace orrery {
namespace {

/// Adds each error to its prediction. It is empty where the errors are too few or too large.
std::vector<std::int16_t> readSkyPlanes(ByteSpan errors, Int2 size) {
    std::vector<std::int16_t> planes(3 * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    ByteReader reader{errors};
    std::int16_t* value = planes.data();
    for (int row = 0; row < 3 * size.y; ++row) {
        for (int x = 0; x < size.x; ++x) {
            const std::int64_t error = reader.signedVarint();
            const int predicted = packed_sky::predict(value, x, row % size.y, size.x);
            if (error > packed_sky::maxCode - predicted || error < -packed_sky::maxCode - predicted) return {};
            *value++ = static_cast<std::int16_t>(predicted + error);
        }
    }
    if (!reader.ok()) planes.clear();
    return planes;
}

} // namespace

Result<Sky> decodePackedSky(ByteSpan bytes, std::string_view name) {
    ByteReader reader{bytes};
    if (asText(reader.raw(packed_sky::tag.size())) != packed_sky::tag) return fail(name, ": not a packed sky");
    if (reader.varint() > packed_sky::version) return fail(name, ": it was packed by a later release");
    const std::uint64_t width = reader.varint(packed_sky::maxSide);
    const std::uint64_t height = reader.varint(packed_sky::maxSide);
    const auto toe = std::bit_cast<float>(reader.fixed<std::uint32_t>());
    const std::uint64_t errorBytes = reader.varint(6 * width * height);
    const std::string_view deflated = asText(reader.block());
    if (reader.fault() == ByteReader::Fault::cutShort) return fail(name, ": the file is cut short");

    const Int2 size{width, height};
    const bool plausible = reader.ok() && toe > 0 && errorBytes >= std::max<std::uint64_t>(3 * width * height, 1) &&
                           deflated.size() < INT_MAX;
    Bytes errors(plausible ? static_cast<std::size_t>(errorBytes) : 0);
    const auto expected = static_cast<int>(errors.size());
    std::vector<std::int16_t> planes;
    if (plausible && stbi_zlib_decode_buffer(reinterpret_cast<char*>(errors.data()), expected, deflated.data(),
                                             static_cast<int>(deflated.size())) == expected)
        planes = readSkyPlanes(errors, size);
    if (planes.empty()) return fail(name, ": the sky is damaged");

    std::vector<float> lights(packed_sky::maxCode + 1);
    for (std::size_t code = 0; code < lights.size(); ++code)
        lights[code] = toe * (std::exp2(static_cast<float>(code) / packed_sky::stepsPerStop) - 1);
    const auto lightOf = [&](int code) {
        return lights[static_cast<std::size_t>(std::clamp(code, 0, packed_sky::maxCode))];
    };
    FloatImage panorama{size};
    const std::span<Color> pixels = panorama.pixels();
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const int green = planes[i];
        pixels[i] = {lightOf(green + planes[pixels.size() + i]), lightOf(green),
                     lightOf(green + planes[2 * pixels.size() + i])};
    }
    return Sky::sphere(panorama);
}

} // namespace orrery

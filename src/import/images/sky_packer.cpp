// Writes the format that assets/images/packed_sky.hpp describes.
#include "float_formats.hpp"

#include "../../assets/images/packed_sky.hpp"
#include "../../assets/images/radiance.hpp"

#include <orrery/core/assert.hpp>

#include <zlib.h>

#include <bit>
#include <cmath>

namespace orrery {
namespace {

FloatImage halvedPanorama(const FloatImage& whole) {
    FloatImage half{(whole.size() + 1) / 2};
    for (int y = 0; y < half.size().y; ++y) {
        for (int x = 0; x < half.size().x; ++x) {
            const Int2 last = glm::min(Int2{x, y} * 2 + 1, whole.size() - 1);
            half.at(x, y) = mix(mix(whole.at(2 * x, 2 * y), whole.at(last.x, 2 * y), 0.5f),
                                mix(whole.at(2 * x, last.y), whole.at(last.x, last.y), 0.5f), 0.5f);
        }
    }
    return half;
}

/// Below this light the scale is nearly linear, which spends no bytes on the noise of shadows. It follows the median,
/// which a sun does not move, and so the exposure that the sky will be shown at.
float toeOf(const FloatImage& panorama) {
    constexpr float fractionOfMedian = 0.25f;
    std::vector<float> lights;
    lights.reserve(panorama.pixels().size());
    for (const Color pixel : panorama.pixels()) {
        if (const float light = largest(radianceOf(pixel)); light > 0) lights.push_back(light);
    }
    if (lights.empty()) return 1;
    const auto median = lights.begin() + std::ssize(lights) / 2;
    std::nth_element(lights.begin(), median, lights.end());
    const float peak = *std::max_element(median, lights.end());
    return std::max({*median * fractionOfMedian, std::ldexp(peak, 1 - packed_sky::maxCode / packed_sky::stepsPerStop),
                     std::numeric_limits<float>::min()});
}

/// Huffman codes and runs alone, since the errors of a prediction have no longer matches worth their cost.
Bytes deflateErrors(Bytes errors) {
    z_stream stream{};
    const int begun = deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS, 8, Z_RLE);
    ORRERY_ASSERT(begun == Z_OK, "zlib has no memory");
    Bytes deflated(deflateBound(&stream, static_cast<uLong>(errors.size())));
    stream.next_in = errors.data();
    stream.avail_in = static_cast<uInt>(errors.size());
    stream.next_out = deflated.data();
    stream.avail_out = static_cast<uInt>(deflated.size());
    deflate(&stream, Z_FINISH);
    deflated.resize(stream.total_out);
    deflateEnd(&stream);
    return deflated;
}

} // namespace

Bytes encodePackedSky(FloatImage panorama) {
    for (Color& pixel : panorama.pixels()) pixel = validRadiance(pixel);
    while (std::max(panorama.size().x, panorama.size().y) > packed_sky::maxSide) panorama = halvedPanorama(panorama);
    const Int2 size = panorama.size();
    const std::span<const Color> pixels = panorama.pixels();
    const float toe = toeOf(panorama);

    std::vector<std::int16_t> planes(3 * pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const glm::ivec3 codes{glm::log2(radianceOf(pixels[i]) / toe + 1.f) * float{packed_sky::stepsPerStop} + 0.5f};
        planes[i] = static_cast<std::int16_t>(codes.g);
        planes[pixels.size() + i] = static_cast<std::int16_t>(codes.r - codes.g);
        planes[2 * pixels.size() + i] = static_cast<std::int16_t>(codes.b - codes.g);
    }
    Bytes errors;
    const std::int16_t* value = planes.data();
    for (int row = 0; row < 3 * size.y; ++row) {
        for (int x = 0; x < size.x; ++x, ++value)
            ByteWriter{errors}.signedVarint(*value - packed_sky::predict(value, x, row % size.y, size.x));
    }

    Bytes file;
    ByteWriter writer{file};
    writer.raw(asBytes(packed_sky::tag));
    writer.varint(packed_sky::version);
    writer.varint(static_cast<std::uint64_t>(size.x));
    writer.varint(static_cast<std::uint64_t>(size.y));
    writer.fixed(std::bit_cast<std::uint32_t>(toe));
    writer.varint(errors.size());
    writer.block(deflateErrors(std::move(errors)));
    return file;
}

} // namespace orrery

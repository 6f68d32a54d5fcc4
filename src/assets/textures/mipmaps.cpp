#include "mipmaps.hpp"

#include "texel_block.hpp"

#include <orrery/core/workers.hpp>

#include <cmath>

namespace orrery::blocks {
namespace {

/// sRGB by one look-up, which is several times quicker than `Pixel::of`. A step of the table is at most a fifth of a
/// step of the result, so a colour that is averaged with itself comes back.
constexpr std::size_t lightSteps = 16384;

const std::array<std::uint8_t, lightSteps + 1>& srgbOfLight() {
    static const auto table = [] {
        std::array<std::uint8_t, lightSteps + 1> bytes{};
        for (std::size_t i = 0; i < bytes.size(); ++i)
            bytes[i] = Pixel::of({static_cast<float>(i) / lightSteps, 0, 0}).r;
        return bytes;
    }();
    return table;
}

/// Converts between stored texels and the values that filters weigh, which are from 0 to 1.
class TexelCoding {
public:
    explicit TexelCoding(MapContent content) : content_(content) {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const auto byte = static_cast<std::uint8_t>(i);
            values_[i] = content == MapContent::light ? Pixel{byte}.color().r : static_cast<float>(i) / 255;
        }
    }

    Float4 decode(Pixel pixel) const {
        return Float4{values_[pixel.r], values_[pixel.g], values_[pixel.b], static_cast<float>(pixel.a) * (1.f / 255)};
    }

    Pixel encode(Float4 value) const {
        if (content_ == MapContent::light) {
            const Float4 steps = clamped(value, 1) * Float4{lightSteps, lightSteps, lightSteps, 255} + 0.5f;
            return {srgb_[wholeOf(steps[0])], srgb_[wholeOf(steps[1])], srgb_[wholeOf(steps[2])],
                    static_cast<std::uint8_t>(wholeOf(steps[3]))};
        }
        if (content_ == MapContent::normals) {
            // Opposite normals cancel. This much of the surface's own normal then decides, and elsewhere does nothing.
            constexpr Float4 tieBreak{0, 0, 1e-4f, 0};
            const Float4 normal = (value - 0.5f) * Float4{1, 1, 1, 0} + tieBreak;
            value = normal * (0.5f / std::sqrt(std::max(sum(normal * normal), 1e-12f))) +
                    Float4{0.5f, 0.5f, 0.5f, value[3]};
        }
        const Float4 bytes = rounded(clamped(value * 255, 255));
        const auto at = [&](int lane) { return static_cast<std::uint8_t>(wholeOf(bytes[lane])); };
        return {at(0), at(1), at(2), at(3)};
    }

private:
    MapContent content_;
    std::array<float, 256> values_{};
    const std::uint8_t* srgb_ = srgbOfLight().data();
};

/// The texels along one axis that make one texel of the result.
struct FilterTaps {
    std::array<std::size_t, 4> at{};
    std::array<float, 4> weights{};
    std::size_t count = 0;

    void add(int texel, int side, float weight) {
        at[count] = static_cast<std::size_t>(std::clamp(texel, 0, side - 1));
        weights[count++] = weight;
    }
};

/// `to` is at least a third of `from`.
FilterTaps boxTaps(int texel, int from, int to) {
    FilterTaps taps;
    const int start = texel * from; // in units of which a source texel has `to`
    for (int source = start / to; source * to < start + from; ++source) {
        const int overlap = std::min(start + from, (source + 1) * to) - std::max(start, source * to);
        taps.add(source, from, static_cast<float>(overlap) / static_cast<float>(from));
    }
    return taps;
}

FilterTaps catmullRomTaps(int texel, int from, int to) {
    const float place = (static_cast<float>(texel) + 0.5f) * static_cast<float>(from) / static_cast<float>(to) - 0.5f;
    const float t = place - std::floor(place);
    const std::array weights{t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1),
                             t * t * (t - 1)};
    FilterTaps taps;
    int source = static_cast<int>(std::floor(place)) - 1;
    for (const float weight : weights) taps.add(source++, from, weight / 2);
    return taps;
}

Image resampled(const Image& image, Int2 size, MapContent content, Workers* workers,
                FilterTaps (*filter)(int, int, int)) {
    std::vector<FilterTaps> columns(static_cast<std::size_t>(size.x));
    for (int x = 0; x < size.x; ++x) columns[static_cast<std::size_t>(x)] = filter(x, image.size().x, size.x);
    const TexelCoding coding{content};
    const auto width = static_cast<std::size_t>(image.size().x);
    Image result{size};
    forEachBand(workers, size.y, [&](int first, int end) {
        std::vector<Float4> line(width);
        for (int y = first; y < end; ++y) {
            const FilterTaps rows = filter(y, image.size().y, size.y);
            std::fill(line.begin(), line.end(), Float4{});
            for (std::size_t tap = 0; tap < rows.count; ++tap) {
                const Pixel* source = &image.pixels()[rows.at[tap] * width];
                for (std::size_t x = 0; x < width; ++x) line[x] += coding.decode(source[x]) * rows.weights[tap];
            }
            Pixel* out = &result.at(0, y);
            for (const FilterTaps& taps : columns) {
                Float4 value{};
                for (std::size_t tap = 0; tap < taps.count; ++tap) value += line[taps.at[tap]] * taps.weights[tap];
                *out++ = coding.encode(value);
            }
        }
    });
    return result;
}

/// The usual case of the box filter, where each texel is the mean of four.
Image halvedEvenly(const Image& image, MapContent content, Workers* workers) {
    const TexelCoding coding{content};
    const auto width = static_cast<std::size_t>(image.size().x);
    Image half{image.size() / 2};
    forEachBand(workers, half.size().y, [&](int first, int end) {
        for (int y = first; y < end; ++y) {
            const Pixel* above = &image.pixels()[2 * static_cast<std::size_t>(y) * width];
            const Pixel* below = above + width;
            Pixel* out = &half.at(0, y);
            for (std::size_t x = 0; x < width; x += 2) {
                const Float4 total = (coding.decode(above[x]) + coding.decode(above[x + 1])) +
                                     (coding.decode(below[x]) + coding.decode(below[x + 1]));
                out[x / 2] = coding.encode(total / 4);
            }
        }
    });
    return half;
}

/// For each alpha, the fraction of the texels that have at least that much.
std::array<float, 256> coverageByAlpha(const Image& image) {
    std::array<std::uint32_t, 256> counts{};
    for (const Pixel pixel : image.pixels()) ++counts[pixel.a];
    std::array<float, 256> fractions{};
    std::uint32_t above = 0;
    for (std::size_t alpha = counts.size(); alpha-- > 0;) {
        above += counts[alpha];
        fractions[alpha] = static_cast<float>(above) / static_cast<float>(image.pixels().size());
    }
    return fractions;
}

std::size_t leastPassingAlpha(float cutoff) {
    return static_cast<std::size_t>(std::clamp(std::ceil(cutoff * 255), 1.f, 255.f));
}

} // namespace

void forEachBand(Workers* workers, int rows, FunctionRef<void(int first, int end)> work) {
    constexpr int bandRows = 32;
    const auto band = [&](std::size_t number, std::size_t /*thread*/) {
        const int first = static_cast<int>(number) * bandRows;
        work(first, std::min(first + bandRows, rows));
    };
    const auto bands = static_cast<std::size_t>((rows + bandRows - 1) / bandRows);
    if (workers != nullptr) {
        workers->run(bands, band);
    } else {
        for (std::size_t number = 0; number < bands; ++number) band(number, 0);
    }
}

Image nextMipmap(const Image& image, MapContent content, Workers* workers) {
    if (image.size() % 2 == Int2{0}) return halvedEvenly(image, content, workers);
    return resampled(image, glm::max(image.size() / 2, 1), content, workers, boxTaps);
}

Image stretched(const Image& image, Int2 size, MapContent content, Workers* workers) {
    return resampled(image, size, content, workers, catmullRomTaps);
}

Image normalized(const Image& normals, Workers* workers) {
    return resampled(normals, normals.size(), MapContent::normals, workers, boxTaps);
}

float alphaCoverage(const Image& image, float cutoff) {
    return coverageByAlpha(image)[leastPassingAlpha(cutoff)];
}

Image withAlphaCoverage(Image level, float cutoff, float coverage) {
    const std::array<float, 256> fractions = coverageByAlpha(level);
    const std::size_t passing = leastPassingAlpha(cutoff);

    // The alpha that is to land on the cutoff. Of several that do as well, the nearest changes the level least.
    std::size_t threshold = passing;
    for (std::size_t distance = 1; distance < fractions.size(); ++distance) {
        for (const std::size_t alpha : {passing - distance, passing + distance}) {
            const bool valid = alpha > 0 && alpha < fractions.size();
            if (valid && std::abs(fractions[alpha] - coverage) < std::abs(fractions[threshold] - coverage))
                threshold = alpha;
        }
    }
    if (threshold == passing) return level;

    const float scale = (static_cast<float>(passing) - 0.5f) / (static_cast<float>(threshold) - 0.5f);
    for (Pixel& pixel : level.pixels()) {
        if (pixel.a == 0) continue;
        const Color color = pixel.color();
        const float factor = std::min(scale, 1 / color.a);
        pixel = Pixel::of({color.r * factor, color.g * factor, color.b * factor, color.a * factor});
    }
    return level;
}

} // namespace orrery::blocks

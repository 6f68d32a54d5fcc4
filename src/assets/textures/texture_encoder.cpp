// The encoders give each block's error, so every image is measured as it is compressed. PSNR alone is a poor judge: an
// error that vanishes in gravel is plain in a gradient. So the error is weighed against the contrast within the blocks,
// which masks it.
#include "texture_encoder.hpp"

#include <orrery/assets/detail/premultiply.hpp>

#include <bit>
#include <cmath>
#include <cstring>

namespace orrery::blocks {
namespace {

// Errors and contrasts are root mean squares over the texels and channels of one block, in steps of 255.

/// The mean error that passes in an image with no contrast, and how much each step of mean contrast adds to that.
constexpr float unmaskedError = 0.6f;
constexpr float maskedErrorPerContrast = 0.4f;

/// The mean error that no contrast excuses. It is 2.7 degrees in a normal map.
constexpr float maxMeanError = 6;

/// A block with this error has lost a colour, as where three meet in pixel art. So many of those may pass.
constexpr float ruinousError = 20;
constexpr float maxRuinedFraction = 0.01f;

/// The PSNR, in decibels, from which a format of half the size is taken in place of a better one. It is an error of
/// one step.
constexpr float nearlyLosslessPsnr = 48;

/// The PSNR that pixel art must keep, where contrast masks nothing, since each texel is meant to be seen.
constexpr float minPaletteArtPsnr = 42;

/// The PSNR that an image must keep when it is stretched to whole blocks and back.
constexpr float minStretchedPsnr = 36;

/// A format is first tried on about this many rows of blocks, so that one which is far from passing costs little.
constexpr int trialRows = 16;

float psnrOf(float meanSquaredError) {
    constexpr float leastError = 1e-5f; // so that a perfect copy has a finite PSNR, of 98 dB
    return 10 * std::log10(255.f * 255.f / std::max(meanSquaredError, leastError));
}

/// Sums over blocks.
struct Damage {
    float blocks = 0;
    float squaredError = 0;
    float error = 0;
    float contrast = 0;
    float ruined = 0;
    float blank = 0; ///< flat and exact, as the unused part of an atlas is, which excuses no error elsewhere

    void add(const Damage& other) {
        blocks += other.blocks;
        squaredError += other.squaredError;
        error += other.error;
        contrast += other.contrast;
        ruined += other.ruined;
        blank += other.blank;
    }

    float psnr() const { return psnrOf(squaredError / blocks); }

    /// `slack` multiplies the bounds.
    bool isUnseen(float slack) const {
        const float masked = unmaskedError * (blocks - blank) + maskedErrorPerContrast * contrast;
        return error <= std::min(masked, maxMeanError * blocks) * slack &&
               ruined <= maxRuinedFraction * blocks * slack * slack;
    }
};

/// Whether its colours were picked one by one, as in pixel art. A photograph with so few is grey.
bool isPaletteArt(const Image& image) {
    constexpr std::size_t maxColors = 256;
    std::vector<std::uint32_t> colors;
    bool grey = true;
    for (const Pixel pixel : image.pixels()) {
        const auto color = std::bit_cast<std::uint32_t>(pixel);
        const auto place = std::lower_bound(colors.begin(), colors.end(), color);
        if (place != colors.end() && *place == color) continue;
        if (colors.size() == maxColors) return false;
        colors.insert(place, color);
        grey = grey && pixel.r == pixel.g && pixel.g == pixel.b;
    }
    return !grey;
}

/// Past the image's edge, the last texel is repeated.
BlockPixels pixelsOfBlock(const Image& image, Int2 corner) {
    BlockPixels pixels;
    const auto width = static_cast<std::size_t>(image.size().x);
    const auto left = static_cast<std::size_t>(corner.x);
    for (std::size_t y = 0; y < 4; ++y) {
        const int row = std::min(corner.y + static_cast<int>(y), image.size().y - 1);
        const Pixel* source = &image.pixels()[static_cast<std::size_t>(row) * width];
        if (left + 4 <= width) {
            std::memcpy(&pixels[4 * y], source + left, 4 * sizeof(Pixel));
        } else {
            for (std::size_t x = 0; x < 4; ++x) pixels[4 * y + x] = source[std::min(left + x, width - 1)];
        }
    }
    return pixels;
}

/// A block that repeats the one before it is not encoded again, which makes flat art quick.
Damage encodeBlockRow(const Image& image, int row, const BlockFormat& format, std::uint8_t* out) {
    const bool twoChannels = format.srgbGlFormat == 0;
    const float samples = twoChannels ? 16 * 2 : 16 * 3; // alpha's error counts, but does not dilute the others
    Damage total;
    Damage last;
    BlockPixels lastPixels;
    EncodedBlock encoded;
    for (int x = 0; x < image.size().x; x += 4, out += format.blockBytes) {
        const BlockPixels pixels = pixelsOfBlock(image, {x, 4 * row});
        if (x == 0 || std::memcmp(pixels.data(), lastPixels.data(), sizeof pixels) != 0) {
            const TexelBlock block{pixels};
            encoded = format.encode(block);
            const float error = std::sqrt(encoded.error / samples);
            last = {1,
                    error * error,
                    error,
                    std::sqrt(sum(block.variances()) / samples),
                    error > ruinousError ? 1.f : 0.f,
                    block.isFlat() && error == 0 ? 1.f : 0.f};
            lastPixels = pixels;
        }
        std::memcpy(out, encoded.words.data(), format.blockBytes);
        total.add(last);
    }
    return total;
}

/// With a `stride` above 1, only one row of blocks in so many is encoded.
std::pair<Bytes, Damage> encodeLevel(const Image& image, const BlockFormat& format, Workers* workers, int stride = 1) {
    const Int2 blocks = (image.size() + 3) / 4;
    const int rows = blocks.y / stride;
    const std::size_t rowBytes = static_cast<std::size_t>(blocks.x) * format.blockBytes;
    Bytes bytes(rowBytes * static_cast<std::size_t>(rows));
    std::vector<Damage> damages(static_cast<std::size_t>(rows)); // summed in order, so threads change no verdict
    forEachBand(workers, 4 * rows, [&](int first, int end) {
        for (int row = first / 4; row < end / 4; ++row) {
            const auto at = static_cast<std::size_t>(row);
            damages[at] = encodeBlockRow(image, row * stride + stride / 2, format, &bytes[at * rowBytes]);
        }
    });
    Damage total;
    for (const Damage& damage : damages) total.add(damage);
    return {std::move(bytes), total};
}

/// The largest level of a texture. It copies the image only if it has to change it.
class BaseLevel {
public:
    BaseLevel(const TextureJob& job, MapContent content) : source_(job.image) {
        if (job.coverage != nullptr) {
            changed_ = *job.image;
            for (std::size_t i = 0; i < changed_.pixels().size(); ++i) {
                Pixel& pixel = changed_.pixels()[i];
                pixel.a = job.coverage->pixels()[i].a;
                pixel = detail::premultipliedInLight(pixel);
            }
        }
        if (content == MapContent::normals) changed_ = normalized(image(), job.workers);
        while (std::max(image().size().x, image().size().y) > job.maxSide)
            changed_ = nextMipmap(image(), content, job.workers);
    }

    const Image& image() const { return changed_.pixels().empty() ? *source_ : changed_; }

    /// Stretches it to a multiple of 4 each way, and returns the PSNR of what can be recovered of it.
    float stretchToBlocks(MapContent content, Workers* workers) {
        const Int2 size = (image().size() + 3) / 4 * 4;
        if (size == image().size()) return psnrOf(0);
        Image whole = stretched(image(), size, content, workers);
        const Image recovered = stretched(whole, image().size(), content, workers);
        const ByteSpan before = bytesOf(image());
        const ByteSpan after = bytesOf(recovered);
        std::uint64_t squaredError = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const int miss = before[i] - after[i];
            squaredError += static_cast<unsigned>(miss * miss);
        }
        changed_ = std::move(whole);
        return psnrOf(static_cast<float>(squaredError) / static_cast<float>(3 * recovered.pixels().size()));
    }

    static ByteSpan bytesOf(const Image& image) {
        return {reinterpret_cast<const std::uint8_t*>(image.pixels().data()), image.pixels().size_bytes()};
    }

private:
    const Image* source_;
    Image changed_;
};

/// Calls `take` with each level below `base`.
void forEachMipmap(const Image& base, const TextureJob& job, MapContent content, FunctionRef<void(const Image&)> take) {
    const float coverage = job.maskCutoff > 0 ? alphaCoverage(base, job.maskCutoff) : 0;
    Image level;
    for (const Image* above = &base; above->size() != Int2{1}; above = &level) {
        level = nextMipmap(*above, content, job.workers);
        if (job.maskCutoff > 0) {
            take(withAlphaCoverage(level, job.maskCutoff, coverage));
        } else {
            take(level);
        }
    }
}

/// A shader rebuilds z as positive. An object-space map has normals that point the other way.
bool pointsOutwards(const Image& normals) {
    constexpr std::uint8_t leastBlue = 120; // a little under 0, for a JPEG's noise
    constexpr std::size_t texelsPerStray = 1000;
    const auto inwards = std::count_if(normals.pixels().begin(), normals.pixels().end(),
                                       [](Pixel pixel) { return pixel.b < leastBlue; });
    return static_cast<std::size_t>(inwards) * texelsPerStray <= normals.pixels().size();
}

/// From the smallest to the best. The first may be null.
std::array<const BlockFormat*, 2> candidatesFor(const TextureJob& job, MapContent content) {
    const DeviceFormats& formats = job.formats;
    if (content == MapContent::normals) return {nullptr, formats.normals};
    const std::span pixels = (job.coverage != nullptr ? job.coverage : job.image)->pixels();
    if (std::any_of(pixels.begin(), pixels.end(), [](Pixel pixel) { return pixel.a != 255; }))
        return {nullptr, formats.transparent};
    return {formats.small != formats.opaque ? formats.small : nullptr, formats.opaque};
}

bool isHarmless(const Damage& damage, bool isTrial, MapContent content, const Image& image) {
    if (isTrial) return damage.isUnseen(2); // since it may have met the worst rows
    return damage.isUnseen(1) &&
           (content != MapContent::light || damage.psnr() >= minPaletteArtPsnr || !isPaletteArt(image));
}

} // namespace

TextureOutcome compressTexture(const TextureJob& job) {
    MapContent content = job.content;
    if (content == MapContent::normals && (job.formats.normals == nullptr || !pointsOutwards(*job.image)))
        content = MapContent::numbers;
    const std::array candidates = candidatesFor(job, content);
    const BlockFormat* best = candidates.back();
    if (best == nullptr) return {};

    BaseLevel base{job, content};
    if (job.onWeb && best->wholeBlocksOnWeb) {
        const float psnr = base.stretchToBlocks(content, job.workers);
        if (psnr < minStretchedPsnr && !job.always) return {std::nullopt, best, psnr};
    }
    const int trialStride = base.image().size().y / 4 / trialRows | 1; // odd, so as not to follow an atlas's grid
    TextureOutcome outcome;
    for (const BlockFormat* format : candidates) {
        if (format == nullptr) continue;
        const auto passes = [&](const Damage& damage, bool isTrial) {
            outcome = {std::nullopt, format, damage.psnr()};
            if (format != best) return damage.psnr() >= nearlyLosslessPsnr && damage.isUnseen(1);
            return job.always || isHarmless(damage, isTrial, content, *job.image);
        };
        if (trialStride > 1 && !passes(encodeLevel(base.image(), *format, job.workers, trialStride).second, true))
            continue;
        auto [bytes, damage] = encodeLevel(base.image(), *format, job.workers);
        if (!passes(damage, false)) continue;

        detail::EncodedTexture& texture = outcome.texture.emplace();
        texture.glFormat = content == MapContent::light ? format->srgbGlFormat : format->linearGlFormat;
        texture.size = base.image().size();
        texture.levels.push_back(std::move(bytes));
        forEachMipmap(base.image(), job, content, [&](const Image& level) {
            texture.levels.push_back(encodeLevel(level, *format, job.workers).first);
        });
        break;
    }
    return outcome;
}

detail::EncodedTexture plainTexture(const TextureJob& job) {
    constexpr std::uint32_t glSrgb8Alpha8 = 0x8c43;
    constexpr std::uint32_t glRgba8 = 0x8058;
    const BaseLevel base{job, job.content};
    detail::EncodedTexture texture{job.content == MapContent::light ? glSrgb8Alpha8 : glRgba8, false,
                                   base.image().size()};
    const auto take = [&](const Image& level) {
        const ByteSpan bytes = BaseLevel::bytesOf(level);
        texture.levels.emplace_back(bytes.begin(), bytes.end());
    };
    take(base.image());
    forEachMipmap(base.image(), job, job.content, take);
    return texture;
}

} // namespace orrery::blocks

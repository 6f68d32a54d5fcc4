// Decides which images are compressed, and keeps their blocks. Encoding at load, and not at pack time, leaves every
// download as it is, and is the first moment at which both the GPU and an image's uses are known.
#include "image_uses.hpp"
#include "texture_encoder.hpp"

#include <orrery/core/assert.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/log.hpp>

#include <bit>
#include <chrono>
#include <cmath>
#include <cstring>
#include <mutex>

#include <algorithm>

namespace orrery {
namespace blocks {
namespace {

/// A smaller image has little memory to give, and each of its texels is likely to be seen large, as in a palette.
constexpr int minAutomaticTexels = 128 * 128;
constexpr int minAutomaticSide = 32;

std::uint64_t hashOfPixels(const Image& image) {
    Hasher hasher;
    hasher.add(image.size().x, image.size().y);
    const std::span pixels = image.pixels();
    for (std::size_t i = 0; i < pixels.size(); i += 2) {
        std::array<Pixel, 2> pair{pixels[i], pixels[std::min(i + 1, pixels.size() - 1)]};
        hasher.add(std::bit_cast<std::uint64_t>(pair));
    }
    return hasher.value();
}

/// It goes by the pixels, so the models of a kit that each hold a copy of one atlas share its blocks.
std::uint64_t keyOf(const TextureJob& job) {
    const auto number = [](const BlockFormat* format) { return format != nullptr ? format->linearGlFormat : 0; };
    const bool ownCoverage = job.coverage == job.image;
    return hashOf(hashOfPixels(*job.image), ownCoverage,
                  job.coverage != nullptr && !ownCoverage ? hashOfPixels(*job.coverage) : 0, job.content,
                  job.maskCutoff, job.always, number(job.formats.small), number(job.formats.opaque),
                  number(job.formats.normals), job.maxSide, job.onWeb);
}

void logOutcome(const ImageHolder& holder, Int2 size, const TextureOutcome& outcome, std::chrono::nanoseconds taken) {
    if (outcome.format == nullptr) return;
    logInfo("texture ", holder.name, holder.modelImage ? concat(", image ", *holder.modelImage) : "", ", ", size.x, "x",
            size.y, ": ", outcome.texture ? "" : "not ", outcome.format->name, ", ", std::lround(outcome.psnr), " dB, ",
            std::chrono::round<std::chrono::milliseconds>(taken).count(), " ms");
}

/// The textures that have been encoded, and the verdicts on those that were refused. Copies of the assets share it, and
/// those may be on different threads.
class BlockCache {
public:
    std::shared_ptr<const detail::EncodedTexture> get(const Assets& assets, const ImageHolder& holder,
                                                      const TextureJob& job, bool verbose) {
        const std::uint64_t key = keyOf(job);
        const std::scoped_lock lock{mutex_};
        for (Entry& entry : entries_) {
            if (entry.key != key) continue;
            entry.holder = holder;
            return entry.texture;
        }
        std::erase_if(entries_, [&](const Entry& entry) { return !entry.holder.isStillIn(assets); });

        const auto start = std::chrono::steady_clock::now();
        TextureOutcome outcome = compressTexture(job);
        if (verbose) logOutcome(holder, job.image->size(), outcome, std::chrono::steady_clock::now() - start);
        entries_.push_back({key, holder, nullptr});
        if (outcome.texture)
            entries_.back().texture = std::make_shared<detail::EncodedTexture>(std::move(*outcome.texture));
        return entries_.back().texture;
    }

private:
    struct Entry {
        std::uint64_t key;
        ImageHolder holder;
        std::shared_ptr<const detail::EncodedTexture> texture;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

/// The assets replace it to change it, so that a copy of them keeps its own choices.
class Compressor final : public detail::TextureCompressor {
public:
    struct Choice {
        Id name;
        std::optional<std::size_t> modelImage;
        TextureCompression compression;
    };

    static std::shared_ptr<Compressor> copyOf(const detail::TextureCompressor* old) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): there is no other kind
        return old != nullptr ? std::make_shared<Compressor>(*static_cast<const Compressor*>(old))
                              : std::make_shared<Compressor>();
    }

    std::shared_ptr<const detail::EncodedTexture> encode(const Assets& assets, const detail::TextureSource& source,
                                                         const detail::TextureDevice& device) const override {
        const std::optional<ImageHolder> holder = holderOf(assets, source.image);
        if (!holder || source.image->pixels().empty()) return nullptr;
        const TextureCompression compression = compressionOf(*holder);
        if (compression == TextureCompression::never) return nullptr;

        const ImageUses uses = usesOf(assets, *holder);
        const Int2 size = source.image->size();
        const bool always = compression == TextureCompression::always;
        const bool small = size.x * size.y < minAutomaticTexels || std::min(size.x, size.y) < minAutomaticSide;
        if (!always && (small || uses.pixelated)) return nullptr;

        const MapContent data = uses.asNormals && !uses.asOtherData ? MapContent::normals : MapContent::numbers;
        const TextureJob job{.image = source.image,
                             .coverage = source.coverage,
                             .content = source.linear ? data : MapContent::light,
                             .maskCutoff = source.coverage == source.image ? uses.maskCutoff : 0,
                             .always = always,
                             .formats = formatsOf(device),
                             .onWeb = device.api == detail::TextureDevice::Api::webGl,
                             .maxSide = device.maxSide,
                             .workers = device.workers};
        if (job.formats.transparent != nullptr || job.formats.normals != nullptr) {
            if (auto texture = cache_->get(assets, *holder, job, device.verbose)) return texture;
        }
        // A mask keeps its coverage on every device.
        return job.maskCutoff > 0 ? std::make_shared<detail::EncodedTexture>(plainTexture(job)) : nullptr;
    }

    // What was on each shelf by these revisions is compressed, but for the choices.
    std::uint32_t imagesRevision = 0;
    std::uint32_t modelsRevision = 0;
    std::vector<Choice> choices; ///< the last that applies to an image holds

private:
    TextureCompression compressionOf(const ImageHolder& holder) const {
        const auto latest = std::find_if(choices.rbegin(), choices.rend(), [&](const auto& choice) {
            return choice.name == holder.name && (!choice.modelImage || choice.modelImage == holder.modelImage);
        });
        if (latest != choices.rend()) return latest->compression;
        const bool wasThere = holder.revision <= (holder.modelImage ? modelsRevision : imagesRevision);
        return wasThere ? TextureCompression::automatic : TextureCompression::never;
    }

    std::shared_ptr<BlockCache> cache_ = std::make_shared<BlockCache>();
};

} // namespace
} // namespace blocks

void Assets::compressTextures() {
    const auto compressor = blocks::Compressor::copyOf(textureCompressor_.get());
    compressor->imagesRevision = images.revision();
    compressor->modelsRevision = models.revision();
    textureCompressor_ = compressor;
}

void Assets::setTextureCompression(Id name, TextureCompression compression, std::optional<std::size_t> modelImage) {
    const auto compressor = blocks::Compressor::copyOf(textureCompressor_.get());
    std::erase_if(compressor->choices, [&](const auto& it) { return it.name == name && it.modelImage == modelImage; });
    compressor->choices.push_back({name, modelImage, compression});
    textureCompressor_ = compressor;
}

} // namespace orrery

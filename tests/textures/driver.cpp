#include "driver.hpp"

#include <orrery/assets/noise.hpp>
#include <orrery/core/hash.hpp>

#include <cmath>

namespace orrery::test {
namespace {

bool hasEveryExtension(const char* /*name*/) {
    return true;
}

std::array<int, 4> differences(Pixel a, Pixel b) {
    return {a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a};
}

/// `valuesAt` gives a texel's stored values, from 0 to 1.
Image stored(Int2 size, FunctionRef<Vec4(Vec2 texel)> valuesAt) {
    Image image{size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::u8vec4 bytes{glm::round(glm::clamp(valuesAt({x, y}), 0.f, 1.f) * 255.f)};
            image.at(x, y) = {bytes.r, bytes.g, bytes.b, bytes.a};
        }
    }
    return image;
}

/// From -0.5 to 0.5, with bumps that are about `texels` apart.
float bumps(Vec2 texel, float texels, float seed) {
    return noise(Vec3{texel / texels, seed}) - 0.5f;
}

float relief(Vec2 texel) {
    return bumps(texel, 23, 0) * 0.6f + bumps(texel, 6.1f, 5) * 0.25f + bumps(texel, 1.7f, 9) * 0.1f;
}

Vec3 stoneColor(Vec2 texel) {
    return Vec3{0.55f + 0.3f * bumps(texel, 31, 20), 0.5f, 0.4f + 0.3f * bumps(texel, 19, 30)} + relief(texel);
}

} // namespace

const char* nameOf(TextureFamily family) {
    return std::array{"automatic", "s3tc", "bptc", "etc2", "astc"}[static_cast<std::size_t>(family)];
}

detail::TextureDevice deviceOf(TextureFamily family, detail::TextureDevice::Api api) {
    return {api, "", hasEveryExtension, Image::maxSide, false, family};
}

Image Driver::decode(const detail::EncodedTexture& texture, std::size_t level) const {
    constexpr unsigned texture2d = 0x0de1;
    constexpr unsigned rgba = 0x1908;
    constexpr unsigned unsignedByte = 0x1401;
    const auto call = [&]<class... Arguments>(const char* name, Arguments... arguments) {
        reinterpret_cast<void (*)(Arguments...)>(platform_->glFunction(name))(arguments...);
    };
    Image image{glm::max(texture.size >> static_cast<int>(level), 1)};
    const Bytes& bytes = texture.levels.at(level);
    if (texture.compressed) {
        call("glCompressedTexImage2D", texture2d, 0, texture.glFormat, image.size().x, image.size().y, 0,
             static_cast<int>(bytes.size()), bytes.data());
    } else {
        call("glTexImage2D", texture2d, 0, texture.glFormat, image.size().x, image.size().y, 0, rgba, unsignedByte,
             bytes.data());
    }
    call("glGetTexImage", texture2d, 0, rgba, unsignedByte, image.pixels().data());
    EXPECT_EQ(reinterpret_cast<unsigned (*)()>(platform_->glFunction("glGetError"))(), 0);
    return image;
}

double psnr(const Image& a, const Image& b, int channels) {
    EXPECT_EQ(a.size(), b.size());
    double sum = 0;
    for (std::size_t i = 0; i < std::min(a.pixels().size(), b.pixels().size()); ++i) {
        const std::array all = differences(a.pixels()[i], b.pixels()[i]);
        for (const int difference : std::span{all}.first(static_cast<std::size_t>(channels)))
            sum += difference * difference;
    }
    const double mean = sum / static_cast<double>(a.pixels().size()) / std::min(channels, 3);
    return 10 * std::log10(255 * 255 / std::max(mean, 1e-5));
}

int greatestError(const Image& a, const Image& b, int channels) {
    EXPECT_EQ(a.size(), b.size());
    int greatest = 0;
    for (std::size_t i = 0; i < std::min(a.pixels().size(), b.pixels().size()); ++i) {
        const std::array all = differences(a.pixels()[i], b.pixels()[i]);
        for (const int difference : std::span{all}.first(static_cast<std::size_t>(channels)))
            greatest = std::max(greatest, std::abs(difference));
    }
    return greatest;
}

Image stone(Int2 size) {
    return stored(size, [](Vec2 texel) { return Vec4{stoneColor(texel), 1}; });
}

Image stoneNormals(Int2 size) {
    return stored(size, [](Vec2 texel) {
        const Vec2 slope = Vec2{relief(texel + Vec2{1, 0}), relief(texel + Vec2{0, 1})} - relief(texel);
        return Vec4{glm::normalize(Vec3{slope * 4.f, 1}) * 0.5f + 0.5f, 1};
    });
}

Image stainedStone(Int2 size) {
    return stored(size, [](Vec2 texel) { return Vec4{stoneColor(texel), 0.5f + 2 * bumps(texel, 17, 40)}; });
}

Image packedData(Int2 size) {
    return stored(size, [](Vec2 texel) {
        return Vec4{0.8f + bumps(texel, 40, 50), 0.5f + relief(texel), bumps(texel, 29, 60) > 0.1f ? 1 : 0, 1};
    });
}

Image pixelArt(Int2 size) {
    return stored(size, [](Vec2 texel) {
        const std::uint64_t bits = hashOf(texel.x, texel.y) >> 20;
        return Vec4{bits & 1, bits >> 1 & 1, bits >> 2 & 1, 1};
    });
}

Image swatches(Int2 size) {
    return stored(size, [](Vec2 texel) {
        const std::uint64_t bits = hashOf(static_cast<int>(texel.x) / 32, static_cast<int>(texel.y) / 128) >> 20;
        const Vec3 top = Vec3{bits & 15, bits >> 4 & 15, bits >> 8 & 15} / 20.f + 0.25f;
        return Vec4{top * (1 - std::fmod(texel.y, 128.f) / 400), 1};
    });
}

} // namespace orrery::test

// The Khronos Group's test models, which are not in the repository. Each shows one thing in several ways, and is right
// where those agree. ORRERY_SAMPLES names a folder that has them in khronos/.
#include "material_studio.hpp"

#include <orrery/assets/gltf.hpp>

namespace orrery::test {
namespace {

class Khronos : public MaterialStudio {
protected:
    void SetUp() override {
        folder_ = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread
        if (folder_ == nullptr) GTEST_SKIP() << "ORRERY_SAMPLES names no folder of sample files";
    }

    /// From the front, under light that differs from each side.
    void show(std::string_view name, Rect area, float pixelsPerUnit, Vec3 sun = {0.3f, -0.4f, -1}) {
        assets.models.add("model", must(loadGltf(concat(folder_, "/khronos/", name, ".glb"))));
        area_ = area;
        scale_ = pixelsPerUnit;
        frame.begin(Int2{glm::round(area.size() * pixelsPerUnit)});
        frame.camera(Camera::showing(area));
        frame.exposure({.toneMapping = false});
        frame.light(Ambient{white * 0.7f, white * 0.2f});
        frame.light(Sun{.direction = sun, .color = white * 0.4f});
        frame.draw("model", {});
        picture_ = shoot();
    }

    /// In steps of 255.
    Vec3 colorAt(Vec2 place) const {
        const Int2 at{Vec2{place.x - area_.min.x, area_.max.y - place.y} * scale_};
        const Pixel pixel = picture_.at(at.x, at.y);
        return {pixel.r, pixel.g, pixel.b};
    }

    /// The mean difference between two squares of the picture, in steps of 255. With `mirrored`, one is upside down.
    float difference(Vec2 a, Vec2 b, float side, bool mirrored = false) const {
        constexpr int count = 16;
        float sum = 0;
        for (int i = 0; i < count * count; ++i) {
            const Vec2 offset = ((Vec2{i % count, i / count} + 0.5f) / float{count} - 0.5f) * side;
            sum += largest(glm::abs(colorAt(a + offset) - colorAt(b + Vec2{1, mirrored ? -1 : 1} * offset)));
        }
        return sum / (count * count);
    }

    /// The least of those within a twentieth of the side, since a file's marks do not lie quite alike on their tiles.
    float differenceAligned(Vec2 a, Vec2 b, float side) const {
        float least = 255;
        for (int i = 0; i < 81; ++i)
            least = std::min(least, difference(a + Vec2{i % 9 - 4, i / 9 - 4} * (side / 80), b, side));
        return least;
    }

private:
    const char* folder_ = nullptr;
    Rect area_{};
    float scale_ = 1;
    Image picture_;
};
INSTANTIATE_TEST_SUITE_P(Render, Khronos, testing::ValuesIn(pipelineVariants()), variantName);

TEST_P(Khronos, EveryKindOfMapShowsItsCheckMarkByEitherSetOfCoordinates) {
    show("TextureTransformMultiTest", {{-0.05f, -1.4f}, {0.75f, 0.9f}}, 200, {0.1f, -0.1f, -1});
    for (int row = 0; row < 9; ++row) {
        const Vec2 sample{0.6f, 0.75f - 0.25f * static_cast<float>(row)};
        const float upsideDown = difference(sample, sample, 0.16f, true);
        for (const float x : {0.1f, 0.35f})
            EXPECT_LT(differenceAligned({x, sample.y}, sample, 0.16f), upsideDown / 3) << row << " " << x;
    }
}

TEST_P(Khronos, EveryWrapAndSideShowsWhatItsSampleDoes) {
    show("TextureSettingsTest", {{-0.5f, -5.5f}, {3.5f, 3.5f}}, 40);
    for (const float y : {2.54f, 1.52f, 0.47f, -0.57f, -1.6f, -2.64f, -3.68f, -4.71f})
        EXPECT_LT(differenceAligned({0.45f, y}, {2.6f, y}, 0.7f), 12) << y;
}

TEST_P(Khronos, TexelsAreDecodedBeforeTheyAreFiltered) {
    show("TextureLinearInterpolationTest", {{-3, -2}, {3, 0}}, 20);
    EXPECT_LT(difference({-1.5f, -1}, {1.5f, -1}, 1), 2);
}

TEST_P(Khronos, NormalMapsLookLikeTheShapeThatTheyStandForHoweverTheyAreMirrored) {
    show("NormalTangentMirrorTest", {{-1.5f, -1}, {1.5f, 1}}, 150, {1, -1, -1});
    for (const float y : {-0.8f, -0.4f, 0.f, 0.4f, 0.8f}) {
        const Vec2 shape{-1.27f, y};
        const float upsideDown = difference(shape, shape, 0.12f, true);
        for (const float x : {-0.955f, -0.629f, -0.291f})
            EXPECT_LT(difference({x, y}, shape, 0.12f), upsideDown / 4) << x << " " << y;
    }
}

TEST_P(Khronos, SpecularMapsGiveWhatTheirFactorsDo) {
    show("SpecularTest", {{-0.175f, -0.4f}, {0.385f, 0.4f}}, 200);
    for (const float y : {0.33f, 0.11f, -0.11f}) {
        for (const float x : {-0.115f, -0.005f, 0.105f, 0.215f, 0.325f})
            EXPECT_LT(difference({x, y}, {x, y - 0.11f}, 0.05f), 2) << x << " " << y;
        EXPECT_GT(difference({-0.115f, y}, {0.325f, y}, 0.05f), 25) << y;
    }
}

TEST_P(Khronos, ThicknessByFactorMapOrScaleAndDistanceAllGiveTheSampleColour) {
    show("AttenuationTest", {{-4, -7}, {8, 7}}, 20);
    // The backdrop has a grid, so the brightest of a few pixels is taken.
    const auto through = [&](Vec2 place) {
        return glm::max(colorAt(place + 0.08f), glm::max(colorAt(place - 0.08f), colorAt(place + Vec2{0.08f, -0.08f})));
    };
    for (const float x : {-3.5f, -2.f, 0.f, 2.5f, 6.f}) {
        for (const float y : {3.f, 0.f, -3.f, -6.f})
            EXPECT_TRUE(near(through({x, y}), through({x, 6}), 6)) << x << " " << y;
    }
    EXPECT_GT(through({-3.5f, 3}).r, through({6, 3}).r + 50);
}

} // namespace
} // namespace orrery::test

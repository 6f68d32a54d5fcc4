#include <render/shadows/atlas_layout.hpp>
#include <support/allocations.hpp>

#include <orrery/core/random.hpp>

#include <gtest/gtest.h>

namespace orrery::test {
namespace {

struct ShadowLayout : testing::Test {
    static constexpr int size = 2048;

    AtlasLayout layout{size};
    std::vector<ShadowRequest> lights;

    void add(int faces, float texels, float importance = 1) {
        lights.push_back({0, {right * 10.f * static_cast<float>(lights.size()), 4}, faces, texels, importance});
    }

    void update() {
        std::vector<ShadowRequest> requests = lights;
        for (std::size_t i = 0; i < requests.size(); ++i) requests[i].light = i;
        const AllocationCounter allocations;
        layout.update(requests);
        EXPECT_EQ(allocations.count(), 0);
    }

    /// With a size and a strength of 0 for a light that has none.
    ShadowSlot slotOf(std::size_t light) {
        for (const ShadowSlot& slot : layout.slots()) {
            if (slot.request.light == light) return slot;
        }
        return {.request = {}, .strength = 0};
    }
};

TEST_F(ShadowLayout, ATileIsAsLargeAsItsLightLooksAndDoesNotFlickerAtAThreshold) {
    add(1, 0);
    const auto sizeFor = [&](float texels) {
        lights[0].texels = texels;
        update();
        return slotOf(0).size;
    };
    EXPECT_EQ(sizeFor(10), 64);
    EXPECT_EQ(sizeFor(250), 256);
    for (const float texels : {260.f, 250.f, 260.f, 180.f}) EXPECT_EQ(sizeFor(texels), 512);
    EXPECT_EQ(sizeFor(160), 256);
    EXPECT_EQ(sizeFor(1e9f), size / 2);
}

TEST_F(ShadowLayout, ALightKeepsItsTilesAsItMovesAndAsOthersComeAndGo) {
    for (int i = 0; i < 3; ++i) add(6, 200);
    update();
    const auto corners = slotOf(2).corners;
    lights.erase(lights.begin());
    lights[1].bounds.center.y += 1;
    add(1, 500);
    lights.back().bounds.center.z = 50;
    update();
    EXPECT_EQ(slotOf(1).corners, corners);
    EXPECT_EQ(slotOf(2).strength, 1);
}

TEST_F(ShadowLayout, PastTheLimitOneShadowFadesOutAndThenAnotherFadesIn) {
    constexpr std::size_t last = SpotLight::maxWithShadows - 1;
    for (std::size_t i = 0; i <= last + 1; ++i) add(6, 100, i < last ? 9 : 1);
    update();
    lights[last + 1].importance = 1.2f; // not by enough
    update();
    EXPECT_EQ(slotOf(last).strength, 1);
    EXPECT_EQ(layout.unserved(), 1);

    lights[last + 1].importance = 2;
    for (int step = 1; step <= 2 * AtlasLayout::fadeFrames; ++step) {
        update();
        const float part = static_cast<float>(step) / AtlasLayout::fadeFrames;
        EXPECT_EQ(slotOf(last).strength, std::max(1 - part, 0.f));
        EXPECT_EQ(slotOf(last + 1).strength, std::clamp(part - 1 + 1.f / AtlasLayout::fadeFrames, 0.f, 1.f));
    }
}

TEST_F(ShadowLayout, ALightOutOfSightGivesWayAtOnce) {
    for (std::size_t i = 0; i < SpotLight::maxWithShadows; ++i) add(1, 100, 9);
    update();
    lights[3].inView = false;
    add(1, 100);
    update();
    EXPECT_EQ(slotOf(3).size, 0);
    EXPECT_EQ(slotOf(SpotLight::maxWithShadows).strength, 1);
}

TEST_F(ShadowLayout, TilesNeverOverlapAndOneThatMovesIsNoLongerCached) {
    Random random{5};
    for (int frame = 0; frame < 300; ++frame) {
        if (frame % 60 == 0) lights.clear();
        add(std::array{1, 1, 5, 6}[static_cast<std::size_t>(frame % 4)], 0, random.between(1.f, 9.f));
        for (ShadowRequest& light : lights) {
            if (random.between(0.f, 1.f) < 0.2f) light.texels = std::exp2(random.between(4.f, 11.f));
        }
        for (ShadowSlot& slot : layout.slots()) slot.cache.reach = hashOf(slot.corners, slot.size);
        update();

        std::vector<Rect> tiles;
        for (const ShadowSlot& slot : layout.slots()) {
            ASSERT_TRUE(slot.cache.reach == unknownShadow || slot.cache.reach == hashOf(slot.corners, slot.size));
            for (const Int2 corner : std::span{slot.corners}.first(static_cast<std::size_t>(slot.request.faces))) {
                const Rect tile{corner, corner + slot.size};
                ASSERT_LE(std::max(tile.max.x, tile.max.y), size);
                ASSERT_TRUE(
                    std::all_of(tiles.begin(), tiles.end(), [&](Rect other) { return other.within(tile).empty(); }));
                tiles.push_back(tile);
            }
        }
        ASSERT_GT(slotOf(0).size + layout.unserved(), 0);
    }
}

} // namespace
} // namespace orrery::test

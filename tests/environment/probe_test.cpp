// The live probe, and the probes of rooms.
#include "meter.hpp"

#include <support/allocations.hpp>

namespace orrery::test {
namespace {

struct Probes : LightMeter {
    Probes() {
        makeRenderer({.samples = 1, .probeSize = 64, .reflectionProbeSize = 32});
        assets.materials.add("walls", {.shading = Shading::unlit, .twoSided = true});
        assets.materials.add("chrome", {.color = black, .specular = 0, .mirror = 1});
    }

    void drawRoom(Box box, Color color) {
        frame.draw("cube", {(box.min + box.max) / 2.f, noRotation, box.max - box.min},
                   {.material = "walls", .tint = color});
    }

    /// Looks down at a mirror on the ground, from under any ceiling. It reflects what is straight above it.
    void drawFloor(Vec3 normal = up) {
        begin();
        frame.camera({.position = up * 0.5f, .target = Vec3{0}, .top = forward, .orthographicHeight = 12});
        frame.draw("quad", {up * 0.01f, exact::lookAlong(-normal, forward), Vec3{20}},
                   {.material = "chrome", .reflected = false});
    }

    static constexpr Box west{{-7, 0, -3}, {-2, 2, 3}};
    static constexpr Box east{{-2, 0, -3}, {2, 2, 3}};

    Image shootTwoRooms(bool westFirst = true, std::uint32_t revision = 0, Color ofEast = green) {
        drawFloor();
        drawRoom({west.min, west.max - right * 0.05f}, red);
        drawRoom(east, ofEast);
        if (westFirst) frame.reflectionProbe({west});
        frame.reflectionProbe({.box = east, .revision = revision});
        if (!westFirst) frame.reflectionProbe({west});
        return shoot();
    }
};
struct ProbeIntegrals : Probes {};

ORRERY_ON_EVERY_VARIANT(Probes);
INSTANTIATE_TEST_SUITE_P(Render, ProbeIntegrals, testing::Values(Variant::es), variantName);

TEST_P(ProbeIntegrals, BothKindsOfProbeArePrefilteredAsTheIntegralSays) {
    const Sky sky = Sky::ofRadiance(32, [](Vec3 to) {
        return white * (0.2f + 0.15f * to.y + (glm::dot(to, glm::normalize(Vec3{1, -1, 0.2f})) > 0.97f ? 20.f : 0));
    });
    const BruteForce reference{sky};
    assets.skies.add("sky", sky);
    makeRenderer({.samples = 1, .probeSize = 64, .reflectionProbeSize = 64});
    for (const bool live : {false, true}) {
        scenery = [&] {
            frame.sky("sky");
            if (live) frame.probe({});
            if (!live) frame.reflectionProbe({.box = {Vec3{-9}, Vec3{9}}, .boxProjection = false});
        };
        for (const float roughness : {0.38f, 0.62f, 1.f}) {
            const Errors errors = errorsOf(read(roughness), [&](Vec3 to) { return reference.ggx(to, roughness); });
            EXPECT_LT(errors.shape, live ? 0.2f : 0.04f) << roughness; // a small live probe takes few samples
            EXPECT_LT(errors.energy, 0.03f) << live << " " << roughness;
        }
    }
}

TEST_P(Probes, EachRoomReflectsItselfAndFadesEvenlyToTheNextAndToWhatIsOutside) {
    shootTwoRooms();
    frame.light(Ambient{blue, blue});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -5, 0), red));
    EXPECT_TRUE(shows(at(image, 1.9f, 0), green));
    EXPECT_TRUE(shows(at(image, 3.1f, 0), blue));
    for (const float x : {2.25f, 2.55f}) {
        EXPECT_TRUE(shows(at(image, x, 0), mix(green, blue, glm::smoothstep(2.f, 3.f, x)), 2)) << x;
        EXPECT_TRUE(shows(at(image, -x, 0), mix(green, red, glm::smoothstep(2.f, 3.f, x)), 2)) << x;
    }
}

TEST_P(Probes, BoxProjectionPutsALampsReflectionUnderTheLamp) {
    constexpr Box hall{{-6, 0, -5}, {6, 5, 5}};
    for (const bool projected : {true, false}) {
        drawFloor();
        frame.draw("cube", {{2, 5, -1}, noRotation, {1.5f, 0.02f, 1.5f}}, {.material = "flat", .tint = red});
        frame.reflectionProbe({.box = hall, .position = Vec3{-1, 1, 1}, .boxProjection = projected});
        const Vec2 lamp = middleOf(shoot(), red);
        EXPECT_EQ(glm::distance(lamp, Vec2{100, 50}) < 1, projected) << lamp.x << " " << lamp.y;
    }
}

TEST_P(Probes, TheOuterSideOfAWallDoesNotReflectTheRoom) {
    constexpr Box cellar{{-3, -2, -3}, {3, -0.2f, 3}};
    drawFloor();
    drawRoom(cellar, red);
    frame.reflectionProbe({cellar});
    EXPECT_TRUE(shows(at(shoot(), 0, 0), black));
}

TEST_P(Probes, ARoomIsCapturedOnceAndAgainOnRequestOrWhenAnAssetChanges) {
    const auto facesDrawn = [&] { return renderer->stats().probeFaces; };
    const Image first = shootTwoRooms();
    const int forOneRoom = facesDrawn() / 2;
    EXPECT_GE(forOneRoom, 6);
    EXPECT_TRUE(shootTwoRooms(false, 0, blue) == first);
    EXPECT_EQ(facesDrawn(), 0);

    EXPECT_TRUE(shows(at(shootTwoRooms(true, 1, blue), 0, 0), blue));
    EXPECT_EQ(facesDrawn(), forOneRoom);
    assets.materials.add("walls", {.shading = Shading::unlit, .color = white * 0.5f, .twoSided = true});
    const Image dimmed = shootTwoRooms(true, 1, blue);
    EXPECT_TRUE(shows(at(dimmed, -5, 0), red * 0.5f));
    loseContext();
    EXPECT_TRUE(shows(at(shootTwoRooms(true, 1, blue), -5, 0), red * 0.5f));
}

TEST_P(ProbeIntegrals, OfTooManyRoomsTheNearestAreUsed) {
    makeRenderer({.samples = 1, .plainShading = true, .reflectionProbeSize = 16});
    drawFloor();
    for (int i = 20; i >= 0; --i)
        frame.reflectionProbe(
            {{east.min + right * (9.f * static_cast<float>(i)), east.max + right * (9.f * static_cast<float>(i))}});
    drawRoom(east, green);
    EXPECT_TRUE(shows(at(shoot(), 0, 0), green));
    EXPECT_EQ(renderer->stats().probeFaces, 6 * ReflectionProbe::maxPerFrame);
}

TEST_P(ProbeIntegrals, WithASizeOfZeroRoomsAreNotCaptured) {
    makeRenderer({.samples = 1, .reflectionProbeSize = 0});
    EXPECT_TRUE(shows(at(shootTwoRooms(), 0, 0), black));
    EXPECT_EQ(renderer->stats().probeFaces, 0);
}

TEST_P(ProbeIntegrals, MetalInAClosedRoomDoesNotBringTheSkyIntoItsProbe) {
    assets.skies.add("sky", Sky::even(white));
    assets.materials.add("walls", {.color = black, .specular = 0, .mirror = 1, .twoSided = true});
    drawFloor();
    frame.sky("sky");
    drawRoom(east, white);
    frame.reflectionProbe({east});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 0, 0), black));
    EXPECT_TRUE(shows(at(image, 5, 0), white));
}

TEST_P(ProbeIntegrals, ASteadyFrameAllocatesNothing) {
    assets.skies.add("sky", Sky::even(white));
    for (int i = 0; i < 3; ++i) {
        const AllocationCounter allocations;
        drawFloor();
        frame.sky("sky", 1, 10.f * static_cast<float>(i));
        frame.probe({up});
        frame.reflectionProbe({.box = east, .revision = static_cast<std::uint32_t>(i)});
        must(renderer->render(frame));
        if (i == 2) {
            EXPECT_EQ(allocations.count(), 0);
        }
    }
}

} // namespace
} // namespace orrery::test

// Poses that a game gives, and many skinned and morphed models in one draw call.
#include "studio.hpp"

#include <render/visibility/collector.hpp>
#include <support/allocations.hpp>
#include <support/worm.hpp>

#include <orrery/core/random.hpp>

namespace orrery::test {
namespace {

using WormPose = std::array<Transform, 3>; ///< of its root, its neck and its body

struct Crowds : Studio {
    Crowds() { assets.models.add("worm", worm()); }

    Image drawn(const Look& look, const Transform& place = {}) {
        begin();
        frame.draw("worm", place, look);
        return shoot();
    }

    /// Each has a pose of its own, by an animator or given outright.
    void drawCrowd(int count, float opacity = 1, Id material = {}) {
        Random random{7};
        for (int i = 0; i < count; ++i) {
            const Transform place{random.inBox({{-6, -4, -1}, {6, 4, 1}}), noRotation, Vec3{0.3f}};
            const Vec3 tint = random.inBox({Vec3{0.2f}, Vec3{1}});
            const std::array weight{random.between(0.f, 1.f)};
            const WormPose pose{{{}, {.position = random.direction()}, {}}};
            Look look{.material = material, .tint = {tint.r, tint.g, tint.b, opacity}};
            if (i % 2 == 0) {
                look.animation = {{i % 4 == 0 ? "bend" : "swell", weight[0]}};
            } else {
                look.pose = pose;
                look.morphWeights = weight;
            }
            frame.draw("worm", place, look);
        }
    }

    /// Renders the frame both ways, and returns the draw calls that instancing saved.
    int expectSameWithoutInstancing() {
        tools.instancing = false;
        const Image singly = shoot();
        const int calls = renderer->stats().drawCalls;
        tools.instancing = true;
        EXPECT_EQ(shoot(), singly);
        EXPECT_FALSE(litArea(singly).empty());
        return calls - renderer->stats().drawCalls;
    }
};

ORRERY_ON_EVERY_VARIANT(Crowds);

TEST_P(Crowds, AGivenPoseReplacesTheAnimationAndIsCopiedByTheDrawCall) {
    const Image bent = drawn({.animation = {{"bend", 0.5f}}});
    WormPose pose{{{}, {.position = up}, {}}};
    begin();
    frame.draw("worm", {}, {.animation = {{"slide", 0.5f}}, .pose = pose});
    pose = {};
    EXPECT_EQ(shoot(), bent);

    const std::array half{0.5f};
    EXPECT_TRUE(covers(drawn({.pose = pose, .morphWeights = half}), {{70, 50}, {100, 70}}));
    EXPECT_TRUE(covers(drawn({.animation = {{"bend", 0.5f}}, .morphWeights = half}), {{70, 40}, {100, 70}}));
    const std::array<PartPose, 1> raised{{{.part = "neck", .offset = {up}}}};
    EXPECT_EQ(drawn({.parts = raised, .pose = pose}), bent);
}

TEST_P(Crowds, APoseOfTheWrongSizeIsIgnoredWithOneWarning) {
    const Image atRest = drawn({});
    const std::array<Transform, 2> pose{{{up}, {up}}};
    const std::array weights{1.f, 1.f};
    testing::internal::CaptureStderr();
    for (int i = 0; i < 2; ++i) EXPECT_EQ(drawn({.pose = pose, .morphWeights = weights}), atRest);
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 2) << log;
    EXPECT_NE(log.find("Look::pose is ignored: its size is 2, and the model \"worm\" needs 3"), std::string::npos);
    EXPECT_NE(log.find("Look::morphWeights is ignored: its size is 2, and the model \"worm\" needs 1"),
              std::string::npos);
}

TEST_P(Crowds, AModelIsCulledByItsPoseAndNotByItsPlace) {
    const WormPose away{{{.position = right * 500.f}, {}, {}}};
    EXPECT_TRUE(covers(drawn({.pose = away}, {right * -500.f}), {{70, 50}, {90, 70}}));
    drawn({.pose = away});
    EXPECT_EQ(renderer->stats().sceneDrawCalls, 0);

    const std::array overdone{20.f};
    EXPECT_TRUE(covers(drawn({.morphWeights = overdone}, {right * -40.f}), {{0, 50}, {90, 70}}));
}

TEST_P(Crowds, APoseFarFromItsPlaceCastsItsShadow) {
    const auto shadowed = [&](float away, bool casts) {
        const WormPose pose{{{.position = right * away}, {}, {}}};
        begin();
        frame.light(Sun{.direction = {1, 0, -1}, .shadowDistance = 200});
        frame.draw("quad", wall, {.material = "matte"});
        frame.draw("worm", {{-away, 0, 2}}, {.shadows = casts, .pose = pose});
        return at(shoot(), 2, 0);
    };
    EXPECT_EQ(shadowed(2000, true), shadowed(0, true));
    EXPECT_NE(shadowed(2000, true), shadowed(2000, false));
}

TEST_P(Crowds, FiveHundredTakeOneDrawCallAndLookAsTheyDoOneAtATime) {
    for (const float opacity : {1.f, 0.5f}) {
        begin();
        drawCrowd(500, opacity);
        EXPECT_EQ(expectSameWithoutInstancing(), 499);
        EXPECT_EQ(renderer->stats().sceneDrawCalls, 1);
    }
}

TEST_P(Crowds, TheyAreInstancedInShadowMapsAndInOtherViews) {
    makeRenderer({.samples = 1, .shadowCascades = 1});
    frame.light(Sun{.direction = {0.3f, 0, -1}, .shadowDistance = 200});
    frame.draw("quad", {forward * 2.f, noRotation, Vec3{16}}, {.material = "matte"});
    frame.view({.camera = Camera::showing({{-8, -6}, {8, 6}}), .viewport = {{0, 0}, {0.5f, 0.5f}}});
    drawCrowd(100, 1, "matte");
    EXPECT_EQ(expectSameWithoutInstancing(), 3 * 99); // the two cameras are alike, so they share a shadow map
}

TEST_P(Crowds, AWorldOfSeveralModelsSharesOnePose) {
    Model plain = worm();
    plain.surfaces[0].mesh.morphs.clear();
    assets.models.add("plain", plain);
    World world;
    for (const float x : {-6.f, -3.f, 0.f, 3.f})
        world.spawn(Transform{right * x}, Renderable{x == 0 || x == -6 ? "worm" : "plain"});
    frame.draw(world, {.animation = {{"bend", 0.5f}}});
    EXPECT_NEAR(totalLight(shoot()).r, 4 * 600, 1);
    EXPECT_EQ(renderer->stats().sceneDrawCalls, 2);
}

TEST(Crowd, TheMeshesOfASkinShareItsJointsAndASteadyFrameAllocatesNothing) {
    constexpr std::size_t meshes = 14;
    constexpr std::size_t characters = 500;
    Model model = worm();
    model.surfaces[0].mesh.morphs.clear();
    for (std::size_t i = 1; i < meshes; ++i) model.addPart({.skin = 0}, {model.surfaces[0]});
    Assets assets;
    assets.models.add("robot", model);
    Catalog catalog{assets};
    must(catalog.refresh());
    Collector collector{catalog, nullptr};
    Frame frame;
    const auto collect = [&]() -> const DrawQueue& {
        frame.begin({3, 2});
        for (std::size_t i = 0; i < characters; ++i) frame.draw("robot", {}, {.animation = {{"bend", 0.5f}}});
        collector.beginFrame(frame.list());
        return collector.collect({});
    };
    collect();
    const AllocationCounter allocations;
    const DrawQueue& queue = collect();
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_EQ(queue.batches().size(), meshes);
    EXPECT_EQ(queue.deforms.size(), 1 + characters * (3 * model.skins[0].size() + meshes));
}

TEST(Crowd, RotationsAreDrawnWithinAHundredthOfADegreeOfSlerp) {
    Assets assets;
    Catalog catalog{assets};
    ClipBlender blender{catalog};
    for (const float degrees : {1.f, 20.f, 51.f, 53.f, 170.f, 320.f}) {
        const Quat to = exact::angleAxis(glm::radians(degrees), up);
        Model model = worm();
        model.animations[0].channels[0] = {.target = Animation::Channel::Target::rotation,
                                           .seconds = {0, 1},
                                           .values = {0, 0, 0, 1, to.x, to.y, to.z, to.w}};
        assets.models.add("worm", model);
        must(catalog.refresh());
        for (const float t : {0.f, 0.1f, 0.25f, 0.5f, 0.8f, 1.f}) {
            const Quat shown = blender.blend(catalog.model("worm"), {{"bend", t, false}}).transforms[0].rotation;
            const Quat error = shown * glm::conjugate(exact::slerp(noRotation, to, t));
            EXPECT_LT(glm::degrees(2 * std::abs(error.y)), 0.01f) << degrees << " degrees, at " << t;
        }
    }
}

} // namespace
} // namespace orrery::test

// Tilt, and the quality that follows the frame rate.
#include "playing.hpp"

#include <cmath>

namespace orrery::test {
namespace {

/// The way up, for a phone whose right edge is `roll` degrees down, and whose top is raised by `pitch` from flat.
Vec3 held(float roll, float pitch) {
    const Vec2 angles = glm::radians(Vec2{roll, pitch});
    return 9.8f *
           Vec3{-std::sin(angles.x), std::cos(angles.x) * std::sin(angles.y), std::cos(angles.x) * std::cos(angles.y)};
}

struct Tilting : Playing {
    Tilting() {
        app.reset();
        platform.makePhone(0.1f);
        game.rules.inputs.axes[0].tilt = TiltAxis::roll;
        game.rules.inputs.axes[1].tilt = TiltAxis::pitch;
        for (AxisBinding& axis : game.rules.inputs.axes) axis.deadZone = 0;
        game.presentation.touchControls = {{{.kind = TouchControl::Kind::drag, .radius = 90}}};
        start({});
    }

    Vec2 axes() const { return {sim().lastInput().axis(Axis::x), sim().lastInput().axis(Axis::y)}; }

    void expectAxes(Vec3 skyward, Vec2 expected) {
        platform.send({.kind = Kind::tilted, .skyward = skyward});
        frames(20);
        EXPECT_LT(glm::distance(axes(), expected), 0.04f) << axes().x << ", " << axes().y;
    }
};

TEST_F(Tilting, RollIsTheSameFlatUprightOrOverhead) {
    for (const float pitch : {0.f, 45.f, 90.f, 175.f}) {
        start({});
        expectAxes(held(0, pitch), {0, 0});
        expectAxes(held(12.5f, pitch), {0.5f, 0});
        expectAxes(held(-40, pitch + 10), {-1, 0.4f});
    }
}

TEST_F(Tilting, PlayResumesWithThePhoneHoweverItIsHeldAndRollCanBeCentred) {
    expectAxes(held(0, 30), {0, 0});
    app->open(Menu::settings);
    expectAxes(held(10, 70), {0, 0});
    keys({Key::down, Key::down, Key::down, Key::down, Key::down, Key::enter, Key::escape, Key::touch});
    EXPECT_EQ(app->settings().tiltCenter, 10);
    expectAxes(held(10, 70), {0, 0});
    expectAxes(held(5, 65), {-0.2f, -0.2f});
}

TEST_F(Tilting, DraggingSteersUntilThereIsASensorAndWhenTiltIsOff) {
    const auto drag = [&] {
        platform.send({.kind = Kind::keyDown, .key = Key::touch, .position = {20, 30}});
        platform.send({.kind = Kind::pointerMoved, .key = Key::touch, .position = {40, 30}});
        frames(1);
        const float steering = axes().x;
        platform.send({.kind = Kind::keyUp, .key = Key::touch, .position = {40, 30}});
        frames(1);
        return std::pair{steering, static_cast<int>(sim().score())};
    };
    for (const Vec3 nothing : {Vec3{0}, Vec3{NAN}}) expectAxes(nothing, {0, 0});
    EXPECT_EQ(drag(), std::pair(1.f, 0));
    expectAxes(held(-25, 0), {-1, 0});
    EXPECT_EQ(drag(), std::pair(-1.f, 1)); // the finger is a tap, as soon as it lands
    app->settings().tilt = false;
    app->applySettings();
    expectAxes(held(-25, 0), {0, 0});
    EXPECT_EQ(drag(), std::pair(1.f, 1));
}

TEST_F(Tilting, APadInUseTurnsTiltOffAndARunSaysThatItWasOnAPhone) {
    app->play(1);
    keys({Key::padNorth});
    expectAxes(held(25, 0), {0, 0});
    EXPECT_EQ(app->run().replay().device, Device::phone);
}

/// Runs a minute on a GPU whose frame takes `seconds` at full scale and high quality. Returns the share that was late.
double govern(detail::QualityGovernor& governor, double seconds, double displaySeconds = 1. / 60) {
    double late = 0;
    for (double time = 0; time < 60;) {
        const double cost =
            seconds * governor.scale() * governor.scale() * (1 + static_cast<int>(governor.quality())) / 3;
        const double shown = std::ceil(cost / displaySeconds) * displaySeconds;
        governor.add(shown);
        time += shown;
        late += cost > displaySeconds ? shown : 0;
    }
    return late / 60;
}

TEST(Governor, GivesUpResolutionUntilFramesAreOnTimeAndTakesItBack) {
    detail::QualityGovernor governor;
    govern(governor, 0.028);
    EXPECT_LT(govern(governor, 0.028), 0.04);
    EXPECT_EQ(std::pair(governor.scale(), governor.quality()), std::pair(0.72f, Quality::high));
    for (int minute = 0; minute < 4; ++minute) govern(governor, 0.01);
    EXPECT_EQ(governor.scale(), 1);
}

TEST(Governor, GivesUpQualityWhereResolutionIsNotEnough) {
    detail::QualityGovernor governor;
    govern(governor, 0.15);
    EXPECT_EQ(governor.quality(), Quality::low);
    EXPECT_LT(govern(governor, 0.15), 0.04);
}

TEST(Governor, IsNotMisledByAStallOrByADisplayAtThirtyHertz) {
    detail::QualityGovernor governor;
    for (int frame = 0; frame < 600; ++frame) {
        governor.add(frame % 200 == 50 ? 3 : 1. / 60);
        ASSERT_EQ(governor.scale(), 1);
    }
    govern(governor, 0.005, 1. / 30);
    EXPECT_EQ(std::pair(governor.scale(), governor.quality()), std::pair(1.f, Quality::high));
}

TEST_F(Playing, OnlyAutomaticQualityOnAPhoneFollowsTheFrameRate) {
    frames(40, 0.1);
    EXPECT_EQ(app->governor().scale(), 1);
    platform.makePhone(0.1f);
    start({.settings = {.quality = "high"}});
    frames(40, 0.1);
    EXPECT_EQ(app->governor().scale(), 1);
    start({});
    frames(40, 0.1);
    EXPECT_EQ(std::pair(app->governor().scale(), app->governor().quality()), std::pair(0.5f, Quality::low));
}

} // namespace
} // namespace orrery::test

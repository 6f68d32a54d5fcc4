// What Tisado's view shows, through the real app.
#include <support/checks.hpp>
#include <support/scripted_platform.hpp>

#include <tisado/rules/ride.hpp>
#include <tisado/view/game.hpp>

#include <orrery/app/app.hpp>

namespace tisado {
namespace {

using namespace orrery;
using namespace orrery::test;

struct TisadoView : testing::Test {
    Game tisado = game();
    ScriptedPlatform platform{{160, 90}};
    std::unique_ptr<App> app;

    void start(bool autopilot, bool softFlashes = false) {
        AppOptions options{.plan = {.setup = {.seed = 1}, .autopilot = autopilot},
                           .settings = tisado.defaultSettings(),
                           .lockstep = true,
                           .drawEveryFrame = false};
        options.settings.quality = "low";
        options.settings.softFlashes = softFlashes;
        app.reset();
        app = must(App::start(tisado, platform, options, must(orrery::Run::start(tisado.rules, options.plan))));
    }

    const Ride& ride() const { return app->run().simulation().as<Ride>().rules(); }

    void play(int ticks) const {
        for (int tick = 0; tick < ticks; ++tick) app->frame();
    }

    void playUntil(FunctionRef<bool()> done) const {
        while (!done() && ride().ticks() < 20000 && !app->run().over()) app->frame();
        ASSERT_TRUE(done());
    }

    /// The mean of a part of the picture, in steps of 255.
    Vec3 colorOf(Int2 from, Int2 size) const {
        const Image image = must(app->picture());
        Vec3 sum{0};
        for (int i = 0; i < size.x * size.y; ++i) {
            const Pixel pixel = image.at(from.x + i % size.x, from.y + i / size.x);
            sum += Vec3{pixel.r, pixel.g, pixel.b};
        }
        return sum / static_cast<float>(size.x * size.y);
    }

    Vec3 pipeColor() const { return colorOf({65, 84}, {30, 6}); }
    Vec3 skyColor() const { return colorOf({105, 12}, {55, 60}); }
    float brightness() const { return glm::dot(colorOf({0, 0}, {160, 90}), Vec3{1.f / 3}); }
};

TEST_F(TisadoView, ThePipeTurnsBlueInABoostAndYellowInImmortalityWhenTheRobotFlickers) {
    start(true);
    playUntil([&] { return ride().timers.boost == 90; });
    const Vec3 blue = pipeColor();
    EXPECT_GT(blue.b, std::max(blue.r, blue.g) + 60);

    playUntil([&] { return ride().timers.immortal == 220; });
    const Vec3 yellow = pipeColor();
    EXPECT_GT(std::min(yellow.r, yellow.g), yellow.b + 60);
    const float robot = colorOf({76, 56}, {8, 10}).r;
    play(4);
    EXPECT_GT(std::abs(colorOf({76, 56}, {8, 10}).r - robot), 15);
}

TEST_F(TisadoView, TheSkyChangesBehindAFlashThatASettingSoftens) {
    std::vector<float> flashes;
    for (const bool soft : {false, true}) {
        start(true, soft);
        playUntil([&] { return ride().robot.distance > 2 * tuning::levelLength - 40; });
        const Vec3 orchid = skyColor();
        const float usual = brightness();
        playUntil([&] { return ride().level() == 3; });
        flashes.push_back(brightness() - usual);
        play(70);
        const Vec3 fern = skyColor();
        EXPECT_TRUE(orchid.b > orchid.g && fern.g > fern.b);
    }
    EXPECT_GT(flashes[0], 100);
    EXPECT_LT(flashes[1], flashes[0] / 2);
}

TEST_F(TisadoView, TheButtonAtTheBottomLeftDrainsItsGreenAndAHitReddensTheEdges) {
    start(false);
    play(10);
    const auto buttonIsGreen = [&] {
        const Vec3 color = colorOf({8, 73}, {5, 2});
        return color.g > color.r + 60;
    };
    EXPECT_TRUE(buttonIsGreen());
    platform.send({.kind = DeviceEvent::Kind::keyDown, .key = Key::touch, .position = {10, 80}});
    play(100);
    EXPECT_TRUE(ride().pace() < 1 && ride().robot.grounded());
    EXPECT_FALSE(buttonIsGreen());

    playUntil([&] { return ride().hearts < 3; });
    const Vec3 corner = colorOf({150, 80}, {10, 10});
    EXPECT_GT(corner.r, corner.b + 100);
}

} // namespace
} // namespace tisado

#include <support/checks.hpp>
#include <support/scripted_platform.hpp>

#include <orrery/app/app.hpp>
#include <orrery/core/parse.hpp>
#include <orrery/development/develop.hpp>
#include <orrery/orrery.hpp>

#include <thread>

namespace orrery::test {
namespace {

constexpr std::array<EmbeddedFile, 1> builtIn{{{"one.txt", "1"}}};
EmbeddedFiles levelFiles = builtIn;

/// A level is the points for each tick.
struct Earner : Rules {
    static Result<std::int64_t> load(const Setup& setup) {
        const std::string_view text = setup.level == 0 ? setup.customLevel : levelFiles.front().contents;
        if (const std::optional<std::int64_t> points = parseInteger(text)) return *points;
        return fail("\"", text, "\" is no number");
    }
    void tick(World&, const Input&) override { score += data<std::int64_t>(); }
};

struct EarnerView : View<Earner> {
    void draw(const Earner&, const World&, Frame& frame) override {
        frame.camera(Camera::showing({{0, 0}, {1, 1}}));
        frame.light(Ambient{white, white});
        frame.draw("models/tile", {});
        if (services().assets.shaders.find("tint") != nullptr) frame.effect({"tint"});
    }
};

constexpr const char* tile =
    "mtllib tile.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1 4/1\n";

struct Reloading : testing::Test {
    Scratch assets;
    Scratch levels;
    Game game = develop(makeGame<EarnerView>(describe<Earner>({.name = "earner", .customLevels = true})),
                        {assets.folder(), levels.folder(), &levelFiles, {ORRERY_BIN "/orrery-pack"}});
    ScriptedPlatform platform{{96, 72}};
    std::unique_ptr<App> app;

    void start(orrery::Setup setup = {}) {
        const AppOptions options{.plan = {.setup = std::move(setup)}, .lockstep = true, .overlay = true};
        app = must(App::start(game, platform, options, must(orrery::Run::start(game.rules, options.plan))));
    }

    bool comesTo(FunctionRef<bool()> pass) const {
        for (int tries = 0; tries < 2000 && !pass(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
            app->frame();
        }
        return pass();
    }

    /// Which of red, green and blue are on, near the top.
    std::string color() const {
        const Pixel pixel = must(app->picture()).at(48, 6);
        return concat(pixel.r > 128 ? "r" : "", pixel.g > 128 ? "g" : "", pixel.b > 128 ? "b" : "");
    }

    bool shows(std::string_view wanted) const {
        return comesTo([&] { return color() == wanted; });
    }

    /// Until a warning lies over the bottom of the picture. Returns the log.
    std::string warnedOf(const Scratch& folder, const char* name, const char* contents) const {
        const Pixel before = must(app->picture()).at(48, 68);
        testing::internal::CaptureStderr();
        folder.write(name, contents);
        const bool warned = comesTo([&] { return must(app->picture()).at(48, 68) != before; });
        const std::string log = testing::internal::GetCapturedStderr();
        return warned ? log : "";
    }

    void savePaint(Pixel pixel) const { assets.write("models/paint.png", asText(encodePng(Image{{2, 2}, pixel}))); }

    void saveTile() const {
        must(makeFolder(assets.path("models")));
        savePaint({255, 0, 0});
        assets.write("models/tile.mtl", "newmtl a\nKd 1 1 1\nmap_Kd paint.png\n");
        assets.write("models/tile.obj", tile);
    }

    std::int64_t pointsATick() const {
        return app->run().simulation().score() / std::max(app->run().simulation().ticks(), 1u);
    }
};

TEST_F(Reloading, AModelFollowsItsOwnFileItsMaterialsAndItsTexture) {
    start();
    saveTile();
    EXPECT_TRUE(shows("r"));
    savePaint({0, 255, 255});
    EXPECT_TRUE(shows("gb"));
    assets.write("models/tile.mtl", "newmtl a\nKd 0 0 1\n");
    EXPECT_TRUE(shows("b"));

    EXPECT_TRUE(contains(warnedOf(assets, "models/tile.obj", "f 1 2 99\n"), "tile.obj"));
    EXPECT_EQ(color(), "b");
    assets.write("models/tile.obj", replaced(tile, "v 1 1 0\nv 0 1 0", "v 1 0.5 0\nv 0 0.5 0"));
    EXPECT_TRUE(shows(""));
}

TEST_F(Reloading, WhatWasSavedBetweenTheBuildAndTheStartShowsToo) {
    saveTile();
    start();
    EXPECT_TRUE(shows("r"));
}

TEST_F(Reloading, AShaderWithAnErrorNamesItsLineAndTheLastGoodOneStays) {
    start();
    assets.write("tint.glsl", "vec3 effect(vec2 at) {\n    return vec3(0.0, 1.0, 0.0);\n}\n");
    EXPECT_TRUE(shows("g"));
    EXPECT_TRUE(
        contains(warnedOf(assets, "tint.glsl", "vec3 effect(vec2 at) {\n\n    return oops;\n}\n"), "tint.glsl:3: "));
    EXPECT_EQ(color(), "g");
    assets.write("tint.glsl", "vec3 effect(vec2 at) { return vec3(0.0, 0.0, 1.0); }\n");
    EXPECT_TRUE(shows("b"));
}

TEST_F(Reloading, ASoundIsHeardAsItWasLastSaved) {
    start();
    must(app->audio().openLoopback());
    for (const std::int16_t level : {std::int16_t{8000}, std::int16_t{-8000}}) {
        assets.write("hum.wav", asText(encodeWav({.samples = std::vector<std::int16_t>(4000, level)})));
        EXPECT_TRUE(comesTo([&] {
            const Sound* sound = app->assets().sounds.find("hum");
            return sound != nullptr && sound->samples[0] == level;
        }));
        app->audio().play("hum");
        std::vector<std::int16_t> heard(2000);
        app->audio().update(0);
        app->audio().listen(heard);
        EXPECT_GT(heard.back() * (level / 8000), 1000);
    }
}

TEST_F(Reloading, ABuiltInLevelIsPlayedAgainUpToTheSameTickUnlessItIsRefused) {
    start();
    for (int tick = 0; tick < 50; ++tick) app->frame();
    levels.write("one.txt", "7");
    EXPECT_TRUE(comesTo([&] { return pointsATick() == 7; }));
    EXPECT_GT(app->run().simulation().ticks(), 50);

    EXPECT_TRUE(contains(warnedOf(levels, "one.txt", "seven"), "\"seven\" is no number"));
    app->retry();
    app->frame();
    EXPECT_EQ(pointsATick(), 7);
    app.reset();
    EXPECT_EQ(levelFiles.front().contents, "1");
}

TEST_F(Reloading, SoIsTheLevelFileThatIsBeingPlayed) {
    start({.level = 0, .customLevel = "2", .customLevelName = levels.write("mine.txt", "2")});
    levels.write("mine.txt", "30");
    EXPECT_TRUE(comesTo([&] { return pointsATick() == 30; }));
    EXPECT_EQ(app->run().replay().setup.customLevel, "30");
}

} // namespace
} // namespace orrery::test

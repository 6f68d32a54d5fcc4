// A stale shadow is a wrong picture. So each change is drawn by a renderer that has cached the frame before, and then
// by one whose maps hold something else.
#include "blocks.hpp"

#include <support/allocations.hpp>
#include <support/worm.hpp>

namespace orrery::test {
namespace {

enum class Source : std::uint8_t { sun, spot, point };

/// The casters are behind the camera, so the picture changes only where their shadows do.
struct ShadowCache : Studio {
    World world;
    Entity parent = world.spawn(Transform{{-2, 2, 4}});
    Entity child = world.spawn(Transform{}, Renderable{"cube"});
    Entity resting = world.spawn(Transform{{2, 2, 4}}, Renderable{"cube"});

    Sun sun{.direction = {0.1f, 0.1f, -1}, .color = white, .shadowDistance = 10};
    SpotLight lamp{{0, 0, 10}, forward, white * 2, 30, 15, 50, 55, true};
    Id model = "worm";
    Transform place{{0, -1, 4}};
    Look look;
    std::uint32_t casterLayers = 1;
    std::uint32_t cameraLayers = 1;
    Vec3 bystander{100, 0, 4};
    double seconds = 0;

    ShadowCache() {
        world.attach(child, parent);
        assets.models.add("worm", worm());
        assets.models.add("card", Model::of(MeshBuilder{}.quad({2, 2}).mesh(), {}));
        makeRenderer({.samples = 1, .shadowMapSize = 256, .shadowAtlasSize = 512});
    }

    void describe(Source source) {
        world.beginTick();
        begin();
        frame.time(seconds);
        frame.camera({.position = {0, 0, 2}, .orthographicHeight = 12}, cameraLayers);
        if (source == Source::sun) frame.light(sun);
        if (source == Source::spot) frame.light(lamp);
        if (source == Source::point) frame.light(PointLight{lamp.position, lamp.color, lamp.range, 15, true});
        frame.onLayers(RenderLayers::all, [&] { frame.draw("quad", {.scale = Vec3{16}}, {.material = "matte"}); });
        frame.draw(world);
        frame.draw("cube", {bystander});
        frame.onLayers(casterLayers, [&] { frame.draw(model, place, look); });
    }

    Image drawn(Source source) {
        describe(source);
        return shoot();
    }

    int tilesDrawn() const { return renderer->stats().shadowTilesDrawn; }

    /// `set(false)` and `set(true)` are the scene before and after.
    void expectFollowed(const char* what, const std::function<void(bool)>& set) {
        for (const Source source : {Source::sun, Source::spot, Source::point}) {
            SCOPED_TRACE(concat(what, ", for source ", static_cast<int>(source)));
            set(false);
            drawn(source);
            const Image before = drawn(source);
            set(true);
            const Image after = drawn(source);
            EXPECT_FALSE(after == before);

            tools.wireframe = true;
            drawn(source);
            tools.wireframe = false;
            EXPECT_TRUE(drawn(source) == after);
        }
        set(false);
    }

    /// In the third frame of a scene that has stopped changing.
    int tilesDrawnAtRest(Source source) {
        for (int i = 0; i < 3; ++i) drawn(source);
        return tilesDrawn();
    }
};

INSTANTIATE_TEST_SUITE_P(Render, ShadowCache, testing::Values(Variant::es), variantName);

TEST_P(ShadowCache, NothingIsDrawnAgainWhileNothingThatCastsInReachChanges) {
    for (const Source source : {Source::sun, Source::spot, Source::point}) {
        const Image first = drawn(source);
        const RenderStats fresh = renderer->stats();
        EXPECT_GT(fresh.shadowTilesDrawn, 0);
        for (int i = 1; i < 4; ++i) {
            seconds += 1;
            bystander.y += 1;
            look.tint = i % 2 == 0 ? red : green;
            assets.images.add("unrelated", Image{{i, i}});
            EXPECT_TRUE(drawn(source) == first);
            EXPECT_EQ(tilesDrawn(), 0);
            EXPECT_EQ(renderer->stats().shadowTilesCached, fresh.shadowTilesDrawn);
            EXPECT_LT(renderer->stats().drawCalls, fresh.drawCalls);
        }
    }
}

TEST_P(ShadowCache, OnlyTheFaceThatACasterMovesInIsDrawn) {
    model = "quad";
    lamp.position.z = 5;
    place.position = {0, 0, 3};
    EXPECT_EQ(tilesDrawnAtRest(Source::point), 0);
    EXPECT_GE(renderer->stats().shadowTilesCached, 5);
    place.position.x = 0.1f;
    drawn(Source::point);
    EXPECT_EQ(tilesDrawn(), 1);
}

TEST_P(ShadowCache, ItFollowsTheLightAndEachWayOfMovingACaster) {
    expectFollowed("the light", [&](bool on) { sun.direction.x = lamp.position.x = on ? 0.5f : 0.1f; });
    expectFollowed("a place", [&](bool on) { place.position.x = on ? 0.3f : 0; });
    expectFollowed("a turn", [&](bool on) { place.rotation = exact::angleAxis(on ? 0.5f : 0.f, forward); });
    expectFollowed("an offset", [&](bool on) { look.offset.scale.x = on ? 2 : 1; });
    expectFollowed("an entity", [&](bool on) { world.get<Transform>(resting).position.y = on ? 1 : 2; });
    expectFollowed("a parent", [&](bool on) { world.get<Transform>(parent).position.y = on ? 1 : 2; });
}

TEST_P(ShadowCache, ItFollowsPosesAndMeshes) {
    expectFollowed("a skin", [&](bool on) { look.animation = {{"bend", on ? 0.4f : 0.2f}}; });
    expectFollowed("a morph", [&](bool on) { look.animation = {{"swell", on ? 0.4f : 0.2f}}; });
    look = {};
    expectFollowed("another model", [&](bool on) { model = on ? Id{"quad"} : Id{"card"}; });
    expectFollowed("an edit", [&](bool on) { assets.reshape("card").vertices[0].position.z = on ? 3 : 0; });
    expectFollowed("a new asset", [&](bool on) {
        assets.models.add("card", Model::of(MeshBuilder{}.quad({on ? 3 : 2, 2}).mesh(), {}));
    });
}

TEST_P(ShadowCache, ItFollowsACasterThatComesOrGoes) {
    expectFollowed("its shadows", [&](bool on) { look.shadows = !on; });
    expectFollowed("its opacity", [&](bool on) { look.tint.a = on ? 0.5f : 1; });
    expectFollowed("its layers", [&](bool on) { casterLayers = on ? 2 : 1; });
    casterLayers = 2;
    expectFollowed("the camera's layers", [&](bool on) { cameraLayers = on ? 3 : 1; });
    expectFollowed("its arrival", [&](bool on) { bystander.x = on ? 3 : 100; });
    expectFollowed("an entity's end", [&](bool on) {
        if (on) world.destroy(resting);
        if (!on && !world.alive(resting)) resting = world.spawn(Transform{{2, 2, 4}}, Renderable{"cube"});
    });
}

TEST_P(ShadowCache, ItFollowsMaterialsAndTheirImages) {
    const auto addRamp = [&](float gain) {
        assets.images.add("ramp",
                          painted(16, [&](int x, int) { return white.faded(gain * static_cast<float>(x) / 15); }));
    };
    addRamp(1);
    model = "card";
    look.material = "fence";
    expectFollowed("a blend",
                   [&](bool on) { assets.materials.add("fence", {.blend = on ? Blend::alpha : Blend::opaque}); });
    expectFollowed("glass", [&](bool on) {
        assets.materials.add("fence", {.shading = Shading::physical, .transmission = {.strength = on ? 0.9f : 0.2f}});
    });
    expectFollowed("a cutoff", [&](bool on) {
        assets.materials.add("fence", {.texture = "ramp", .blend = Blend::mask, .maskCutoff = on ? 0.2f : 0.5f});
    });
    expectFollowed("an image", [&](bool on) { addRamp(on ? 0.6f : 1); });
    assets.materials.add("sparse", {.texture = "ramp", .blend = Blend::mask, .maskCutoff = 0.8f});
    expectFollowed("another material", [&](bool on) { look.material = on ? Id{"sparse"} : Id{"fence"}; });
    EXPECT_EQ(tilesDrawnAtRest(Source::point), 0);
}

TEST_P(ShadowCache, ItFollowsAShaderThatDisplacesOrDiscardsAndIgnoresOneThatOnlyColours) {
    model = "card";
    look.material = "own";
    assets.materials.add("own", {.shader = "own"});
    assets.shaders.add("own",
                       {"vec3 displace(vec3 position, vec3 normal, vec2 uv) { return position * (1.0 + seconds); }"});
    expectFollowed("displacing", [&](bool on) { seconds = on ? 0.3 : 0; });
    assets.shaders.add("own",
                       {"#ifdef FRAGMENT\nvoid shade(inout Surface s) { if (s.uv.x < seconds) discard; }\n#endif"});
    expectFollowed("discarding", [&](bool on) { seconds = on ? 0.5 : 0; });
    assets.shaders.add("own", {"void shade(inout Surface s) { s.color.r = seconds; }"});
    EXPECT_EQ(tilesDrawnAtRest(Source::point), 0);
}

TEST_P(ShadowCache, ItFollowsAMaskThatACameraFills) {
    assets.images.add("feed", painted(4, [](int, int) { return white.faded(0); }));
    assets.materials.add("screen", {.texture = "feed", .blend = Blend::mask});
    model = "card";
    look.material = "screen";
    EXPECT_GT(at(drawn(Source::spot), 0, -1.5f).g, 100);
    describe(Source::spot);
    frame.view({.texture = "feed"}); // which makes it opaque
    shoot();
    EXPECT_EQ(at(drawn(Source::spot), 0, -1.5f).g, 0);
}

TEST_P(ShadowCache, ASteadyFrameAllocatesNothing) {
    for (int i = 0; i < 6; ++i) {
        lamp.position.x += 0.1f;
        sun.direction.x += 0.1f;
        describe(Source::point);
        frame.light(sun);
        const AllocationCounter allocations;
        must(renderer->render(frame));
        EXPECT_TRUE(i < 4 || allocations.count() == 0);
        renderer->finish();
    }
}

TEST_P(ShadowCache, ALostContextBringsTheShadowsBack) {
    makeRenderer();
    const auto both = [&] {
        describe(Source::point);
        frame.light(sun);
        return shoot();
    };
    const Image before = both();
    loseContext();
    EXPECT_TRUE(both() == before);
}

int linkedPrograms = 0;
void (*linkProgram)(unsigned) = nullptr;

TEST_P(ShadowCache, AFirstLightOrShadowCompilesNothingAfterPrepare) {
    linkProgram = reinterpret_cast<void (*)(unsigned)>(platform->glFunction("glLinkProgram"));
    const auto loader = [&](const char* name) {
        void (*counting)(unsigned) = [](unsigned program) {
            ++linkedPrograms;
            linkProgram(program);
        };
        return std::string_view{name} == "glLinkProgram" ? reinterpret_cast<void*>(counting)
                                                         : platform->glFunction(name);
    };
    for (const bool deferred : {false, true}) {
        renderer.reset();
        renderer =
            std::make_unique<Renderer>(must(Renderer::create(loader, assets, {.samples = 1, .deferred = deferred})));
        begin();
        shoot();
        renderer->prepare();
        EXPECT_GT(std::exchange(linkedPrograms, 0), 0);
        for (const bool shadows : {false, true}) {
            lamp.shadows = shadows;
            drawn(Source::spot);
            renderer->prepare();
        }
        EXPECT_EQ(linkedPrograms, 0);
    }
}

} // namespace
} // namespace orrery::test

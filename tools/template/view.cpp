#include "rules.hpp"

#include <orrery/orrery.hpp>

namespace game {

struct ChaseView : View<Chase> {
    // What is only for show lives here, and cannot change a run.
    Vec3 flashPosition{0};
    float flash = 0;

    static Presentation presentation() {
        return {.title = "My Game", .tagline = "Gather the gems. Keep away from the hunter."};
    }

    // The files in assets/ are already loaded. These are made in code.
    Result<> load(Assets& assets) override {
        MeshBuilder arena;
        arena.segments(96).color(rgb(0x4a6f96)).cylinder(arenaRadius, 1);
        arena.at({0, 0.5f, 0}).color(rgb(0xbfe4ff)).torus(arenaRadius, 0.18f);
        arena.color(rgb(0x6c93bc)).torus(2.5f, 0.05f).torus(5.25f, 0.05f);
        assets.models.add("arena", Model::of(arena.mesh(), {.specular = 0}));
        assets.materials.add("player", {.color = rgb(0xffd23c)});
        assets.materials.add("hunter", {.color = rgb(0xf0403c)});
        return {};
    }

    void reset(const Chase&, const World&) override { flash = 0; }

    void hear(const Chase&, const World&, const Events& events) override {
        events.each([&](const Gathered& gathered) {
            services().audio.play("sounds/gem");
            flashPosition = gathered.position;
            flash = 1;
        });
    }

    void update(const Chase&, const World&, float seconds) override { flash = glm::max(flash - 2 * seconds, 0.f); }

    void draw(const Chase& rules, const World& world, Frame& frame) override {
        frame.camera({.position = {0, 14, 13}, .target = {0, -1, 0.5f}, .fovDegrees = 45, .minAspect = 1.3f});
        frame.light(Sun{.shadowDistance = 35});
        frame.light(PointLight{.position = flashPosition + up, .color = rgb(0x50ffc8) * (8 * flash), .range = 6});
        frame.draw(world);
        frame.draw("arena", {{0, -1, 0}});
        if (services().onTitle) return;
        frame.text(ShortText{"Gems ", rules.score, " of ", gemsToWin},
                   {.position = frame.safeArea().min + 32.f, .size = 40});
    }
};

} // namespace game

ORRERY_GAME(game::info(), game::Chase, game::ChaseView)

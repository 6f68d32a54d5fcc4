#include "game.hpp"

#include "factory.hpp"
#include "guard_sounds.hpp"
#include "hud.hpp"
#include "presentation.hpp"
#include "puppet.hpp"
#include "sparks.hpp"
#include "things.hpp"

namespace droid_runner {

using namespace orrery;

EmbeddedFiles assetFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

// The camera sees the level's whole height, and at any aspect ratio at least as far ahead as at 16:9.
constexpr Vec3 eyeOffset{0, 1.7f, 10.6f};
constexpr Vec3 aimOffset{0, 0.08f, 0};
constexpr float fovDegrees = 29.5f;
constexpr float minAspect = 16.f / 9;
constexpr float columnsToEachSide = 6.8f; // at that ratio, with room for the width of things

class RunnerView : public View<Runner> {
public:
    static Presentation presentation() { return droid_runner::presentation(); }

    Result<> load(Assets& assets) override {
        assets.materials.add("glow", {.shading = Shading::unlit, .texture = "glow", .blend = Blend::additive});
        return assets.load(assetFiles());
    }

    void reset(const Runner&, const World&) override {
        show_ = {};
        services().audio.playMusic(services().onTitle ? Id{"music/title"} : Id{"music/run"}, 0.8f);
    }

    Summary summarize(const Runner& rules, const World& world) const override { return summaryOf(rules, world); }

    void hear(const Runner& rules, const World&, const Events& events) override {
        Audio& audio = services().audio;
        events.each(
            [&](const Jumped& jump) {
                audio.play("jump");
                show_.puppet.jumped();
                show_.hud.jumped();
                throwSparks({.position = jump.position + up * 0.15f,
                             .color = colors::droid,
                             .count = 8,
                             .speed = 1.3f,
                             .drift = {1, -0.3f, 0},
                             .seconds = 0.35f});
            },
            [&](const Landed& landing) {
                audio.play("land");
                show_.puppet.landed();
                throwSparks({.position = landing.position + up * 0.05f,
                             .color = white.faded(0.35f),
                             .count = 7,
                             .speed = 1.2f,
                             .drift = {0.6f, 0.5f, 0},
                             .size = 0.35f,
                             .seconds = 0.35f});
            },
            [&](const Collected& pickup) { collect(pickup); }, [&](ShieldWarned) { audio.play("shield-warning"); },
            [&](ShieldEnded) { audio.play("shield-end"); },
            [&](const Crashed& crash) {
                audio.play("crash");
                show_.shake = services().settings.softFlashes ? 0 : 1;
                throwSparks({.position = crash.position + Vec3{0.25f, 0.4f, 0.3f},
                             .color = crash.intoGuard ? colors::danger : colors::bolt,
                             .count = 60,
                             .speed = 5,
                             .drift = {-1, 2, 0},
                             .size = 0.4f,
                             .seconds = 1.1f,
                             .gravity = 9});
            },
            [&](Escaped) {
                audio.play("escape");
                for (const Color color : {colors::droid, colors::bolt, colors::shield}) {
                    throwSparks({.position = {rules.level().exitX(), 1.4f, 0},
                                 .color = color,
                                 .count = 40,
                                 .speed = 3.2f,
                                 .drift = up * 2.5f,
                                 .size = 0.4f,
                                 .seconds = 2.2f,
                                 .gravity = 4});
                }
            });
    }

    void update(const Runner& rules, const World& world, float seconds) override {
        show_.seconds += seconds;
        show_.shake = std::max(show_.shake - seconds * 2.5f, 0.f);
        show_.puppet.update(rules, world, seconds);
        show_.sparks.update(seconds);
        show_.hud.update(seconds);
        show_.guards.update(rules, world, services().audio);
    }

    void draw(const Runner& rules, const World& world, Frame& frame) override {
        // It comes to rest before the exit, and the droid runs on across the picture.
        Vec3 focus = frame.transformOf(world, rules.camera).position;
        const float rest = rules.level().exitX() - 2.4f;
        const float braking = std::clamp(focus.x - rest + 2, 0.f, 4.f);
        focus.x = std::min(focus.x, rest + 2) - braking * braking / 8;
        if (services().onTitle) focus.x -= 4.4f; // to put the droid beside the menu
        focus.x += 0.12f * show_.shake * show_.shake * exact::sin(show_.seconds * 70);

        frame.camera({.position = focus + eyeOffset,
                      .target = focus + aimOffset,
                      .fovDegrees = fovDegrees,
                      .minAspect = minAspect,
                      .nearDistance = 4,
                      .farDistance = 40});
        const float reach = columnsToEachSide * std::max(frame.canvasSize().x / frame.canvasSize().y / minAspect, 1.f);

        drawFactory(frame, rules.level(), rules.setup().level, focus.x, reach, show_.seconds);
        frame.bloom({.strength = services().settings.softFlashes ? 0.5f : 0.9f + show_.shake});
        if (services().quality == Quality::high) {
            frame.ambientOcclusion({.radius = 0.7f});
            frame.depthOfField({.aperture = 0.12f, .maxRadius = 0.006f}); // sets the track off from the machines behind
        }
        frame.draw(world);
        drawThings(rules, world, frame, focus.x, reach, show_.seconds);
        show_.puppet.draw(rules, world, frame, services().settings.softFlashes);
        show_.sparks.draw(frame);
        if (!services().onTitle) show_.hud.draw(rules, world, services(), frame);
    }

    void drawGhost(const Runner& rules, const World& world, Frame& frame) override {
        Puppet::drawGhost(rules, world, frame);
    }

private:
    void throwSparks(const Sparks& sparks) { show_.sparks.add(burstOf(sparks)); }

    void collect(const Collected& pickup) {
        if (pickup.thing == Thing::shield) {
            services().audio.play("shield");
            throwSparks(
                {.position = pickup.position, .color = colors::shield, .count = 30, .speed = 3.5f, .size = 0.4f});
            return;
        }
        // Bolts in quick succession climb a scale.
        constexpr std::array scale{1.f, 1.122f, 1.26f, 1.498f, 1.682f};
        show_.streak = show_.seconds - show_.lastBoltSeconds < 0.45f ? std::min(show_.streak + 1, scale.size() - 1) : 0;
        show_.lastBoltSeconds = show_.seconds;
        services().audio.play("bolt", {.pitch = scale[show_.streak]});
        show_.hud.collectedBolt();
        throwSparks({.position = pickup.position, .color = colors::bolt, .count = 8, .speed = 1.8f, .seconds = 0.4f});
    }

    /// All that is only for show. Each run starts it afresh.
    struct Show {
        Puppet puppet;
        Bursts sparks;
        Hud hud;
        GuardSounds guards;
        float seconds = 0;
        float shake = 0;
        float lastBoltSeconds = -1;
        std::size_t streak = 0;
    } show_;
};

} // namespace

Game game() {
    return makeGame<RunnerView>(rules());
}

} // namespace droid_runner

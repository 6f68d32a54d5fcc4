#include "game.hpp"

#include "course.hpp"
#include "hud.hpp"
#include "palettes.hpp"
#include "puppet.hpp"
#include "space.hpp"

namespace tisado {

using namespace orrery;

EmbeddedFiles assetFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// It trails in a turn, looks on round a bend, and sees wider at speed.
Camera cameraFor(const Stage& stage, const Feel& feel, float shake) {
    const Robot& robot = stage.robot;
    const float angle = robot.angle - 0.055f * feel.turn;
    const float fov = 52 + std::min(feel.speed * 0.24f, 34.f) + 3 * std::sin(pi * feel.after(feel.nearMissAt, 0.35f)) -
                      5 * feel.panic;
    const Transform seat = stage.place(-9.3f + (fov - 52) * 0.1f, angle, 5.5f + 0.75f * robot.height());
    const Vec3 near = stage.place(9, robot.angle, 0.6f + 0.55f * robot.height()).position;
    const Vec3 far = stage.place(20 + feel.speed * 0.7f, robot.angle, 0).position;
    const Vec3 way = glm::mix(glm::normalize(near - seat.position), glm::normalize(far - seat.position), 0.33f);
    const Vec3 jolt = Vec3{std::sin(feel.seconds * 71), std::sin(feel.seconds * 53), 0} * shake;
    return {.position = seat.position + jolt * 0.4f,
            .target = seat.position + (way - seat.rotation * right * feel.aside) * 10.f + jolt,
            .top = seat.rotation * up,
            .fovDegrees = fov,
            .nearDistance = 0.7f,
            .farDistance = 1600};
}

void addEffects(const Stage& stage, const Feel& feel, float flashes, Frame& frame) {
    const float toRing = tuning::levelLength - stage.sinceRing();
    const float secondsFromRing =
        (stage.level() > 1 ? std::min(toRing, stage.sinceRing() * 2) : toRing) / speedOf(stage.level());
    // It dies sooner than it swells, since the next obstacles are near.
    const float flash =
        std::pow(std::max(1 - secondsFromRing / 0.55f, 0.f), 3.f) * flashes * std::max(1 - feel.secondsWrecked, 0.f);
    frame.bloom({.strength = 0.75f + 0.45f * feel.boost + 0.6f * feel.panic + 7 * flash,
                 .threshold = (1 - 0.5f * feel.boost) * (1 - 0.55f * feel.panic) * (1 - flash)});
    frame.exposure({.gain = 1 + 5 * flash * flash});

    const float hurt = feel.after(feel.hitAt, 0.8f) * flashes;
    const Color edge = hurt > 0 ? (feel.shieldBroke ? lifeColor : dangerColor).faded(1.6f * hurt)
                                : boostColor.faded(0.35f * feel.boost);
    frame.effect({"nerves", {{{edge.r, edge.g, edge.b, edge.a}, Vec4{0.45f * feel.panic}}}});
}

class RideView : public View<Ride> {
public:
    static Presentation presentation() { return tisado::presentation(); }

    Result<> load(Assets& assets) override {
        assets.materials.add("ghost",
                             {.shading = Shading::unlit, .color = rgb(0x80e0ff).faded(0.2f), .blend = Blend::additive});
        course_.load(assets);
        loadSpace(assets);
        return assets.load(assetFiles());
    }

    void reset(const Ride& ride, const World&) override {
        ride_ = &ride;
        feel_ = {.speed = ride.speed()};
        course_.forget();
        services().audio.playMusic("music/drift");
    }

    void hear(const Ride& ride, const World&, const Events& events) override {
        course_.follow(ride.pipe, services().quality, services().assets);
        feel_.hear(ride, events, services().audio);
    }

    void update(const Ride& ride, const World&, float seconds) override {
        feel_.update(ride, seconds, services().audio);
        feel_.aside = exact::easeTowards(
            feel_.aside, services().onTitle || ride.outcome != Outcome::playing ? 0.36f : 0, 4, seconds);
    }

    void draw(const Ride& ride, const World&, Frame& frame) override {
        const bool soft = services().settings.softFlashes;
        const Stage stage{ride, frame.blend()};
        const float shake = 0.5f * std::pow(feel_.after(feel_.hitAt, 0.5f), 2.f) +
                            0.06f * feel_.after(feel_.nearMissAt, 0.25f) + 0.015f * feel_.boost;
        const Camera camera = cameraFor(stage, feel_, soft ? shake / 4 : shake);
        frame.camera(camera);
        addEffects(stage, feel_, soft ? 0.25f : 1, frame);

        const bool boosts = feel_.boost > 0.05f;
        const float waning = !soft && warnsOfEnd(boosts ? ride.timers.boost : ride.timers.immortal) ? 0.5f : 1;
        drawSpace(stage, feel_, camera, frame);
        Course::draw(stage, feel_,
                     (boosts ? boostColor.faded(feel_.boost) : immortalColor.faded(feel_.immortal)).faded(waning),
                     frame);
        drawRobot(ride, stage, feel_, soft, frame);

        const Vec2 robot =
            camera.project(stage.place(0, stage.robot.angle, stage.robot.height() + 1).position, frame.canvasSize());
        if (!services().onTitle) drawHud(ride, feel_, robot, services(), frame);
    }

    void drawGhost(const Ride& ghost, const World&, Frame& frame) override {
        drawGhostRobot(between(ghost, frame.blend()), {*ride_, frame.blend()}, feel_, frame);
    }

    Summary summarize(const Ride& ride, const World&) const override {
        return {ShortText{"Adrift"},
                {{{ShortText{"LEVEL"}, ShortText{ride.level()}}, {ShortText{"COINS"}, ShortText{ride.coins}}}},
                {0.03f, 0.55f}};
    }

private:
    const Ride* ride_ = nullptr; ///< the player's, on whose pipe a ghost is drawn
    Feel feel_;
    Course course_;
};

} // namespace

Game game() {
    return makeGame<RideView>(rules());
}

} // namespace tisado

#include "ship.hpp"

#include "palettes.hpp"

#include <orrery/assets/mesh_builder.hpp>

namespace mishungerstanding {

using namespace orrery;

namespace {

constexpr Vec3 muzzle{0, -0.12f, -2.9f};

/// It banks into turns. With no energy it tumbles, into the hole it is drawn out, and after a win it flies on.
Transform shownPose(const Stage& stage, const Feel& feel) {
    const float over = feel.secondsOver;
    Transform pose = stage.ship;
    pose.rotation *=
        exact::fromEulerAngles({0.1f * feel.turn.y, 0.12f * feel.turn.x, 0.35f * feel.turn.y + 0.1f * feel.turn.z});
    pose.position -= pose.rotation * forward * (0.5f * feel.after(feel.firedAt, 0.2f));
    if (stage.flight.outcome == Outcome::won) {
        pose.position += pose.rotation * forward * (over * (4 + 3 * over));
    } else if (stage.flight.struck == Kind::hole) {
        pose.position *= std::exp(-over);
        pose.scale = Vec3{1, 1, 1 + 9 * over} * std::exp(-3 * over);
    } else {
        pose.rotation *= exact::fromEulerAngles({0.3f * over, -0.2f * over, 0.45f * over});
    }
    return pose;
}

/// The exhaust leaves the ship faster as the ship goes faster. At rest it only spreads, into a small disc.
void drawTrail(const Stage& stage, Id name, const Transform& engine, bool burning, Frame& frame) {
    const float speed = stage.flight.speed;
    const Vec3 backwards = -glm::normalize(engine.rotation * forward + stage.ship.rotation * forward);
    frame.draw(Emitter{
        .name = name,
        .position = engine.apply({0, 0, 0.95f}),
        .ownVelocity = stage.flight.velocity(stage.world),
        .velocity = backwards * (0.55f * speed),
        .scatter = 0.7f,
        .perSecond = burning ? 90 + 11 * speed : 0,
        .lifeSeconds = 0.4f,
        .capacity = 256,
        .look = {.size = {0.5f, 0.12f}, .color = {Color{0.25f, 0.65f, 1.5f, 0.42f}, Color{0.35f, 0.1f, 1, 0}}}});
}

} // namespace

void loadShip(Assets& assets) {
    assets.models.add(
        "beam",
        Model::of(MeshBuilder{}.segments(8).at(forward / 2.f, exact::angleAxis(-pi / 2, right)).cone(1, 3, 1).mesh(),
                  {.shading = Shading::unlit, .blend = Blend::additive}));
}

void drawShip(const Stage& stage, const Feel& feel, Frame& frame) {
    const Flight& flight = stage.flight;
    const bool alive = flight.outcome != Outcome::lost;
    const bool whole = !flight.struck || flight.struck == Kind::hole;
    const Transform pose = shownPose(stage, feel);
    const std::array<PartPose, 1> lights{{{.part = "lights", .visible = alive}}};
    if (whole) frame.draw("ship", pose, {.parts = lights});
    stage.world.each([&](Entity entity, const Engine& engine) {
        const Transform place = pose * inverse(stage.ship) * frame.transformOf(stage.world, entity);
        if (whole) frame.draw("engine", place, {.parts = lights});
        drawTrail(stage, engine.side < 0 ? Id{"left trail"} : Id{"right trail"}, place, alive, frame);
    });

    // So that the ship can be seen against any sun.
    frame.light(PointLight{stage.ship.apply({-2, 6, 5}), Color{1.1f, 1.15f, 1.3f}, 16, 12});
    if (alive) frame.light(PointLight{pose.apply({0, 0.3f, 2.6f}), engineColor * (0.6f + flight.speed / 30), 7});
}

void drawLaser(const Stage& stage, const Feel& feel, Frame& frame) {
    const Vec3 from = stage.ship.apply(muzzle);
    if (stage.flight.outcome == Outcome::playing) {
        // A spot light casts no shadow, so it is cut short at a sun or the hole, as a shot would be.
        const Aim& aim = stage.flight.aim;
        const float range = aim.onAsteroid() ? tuning::laserRange : aim.distance;
        const Vec3 way = stage.ship.rotation * forward;
        frame.light(SpotLight{stage.ship.position, way, laserColor * 0.8f, range, range, 0.8f, 4});
        frame.light(SpotLight{stage.ship.position, way, laserColor * 7, range, range, 0.35f, 0.8f});
    }

    const float shot = feel.after(feel.firedAt, 0.25f);
    if (shot == 0 || from == feel.shotEnd) return;
    const Quat along = exact::lookAlong(feel.shotEnd - from);
    const float length = glm::distance(from, feel.shotEnd);
    frame.draw("beam", {from, along, {Vec2{0.07f * shot}, length}}, {.tint = mix(laserColor, white, 0.5f) * 3});
    frame.draw("beam", {from, along, {Vec2{0.2f * shot}, length}}, {.tint = laserColor * (0.9f * shot)});
    frame.light(PointLight{from + stage.ship.rotation * up, laserColor * (4 * shot * stage.flashes), 14});
    drawGlow(frame, from, 4 * shot, (laserColor * 3).faded(shot));
}

} // namespace mishungerstanding

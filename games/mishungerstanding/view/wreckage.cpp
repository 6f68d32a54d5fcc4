#include "wreckage.hpp"

#include "palettes.hpp"

#include <mishungerstanding/rules/rocks.hpp>

namespace mishungerstanding {

using namespace orrery;

namespace {

constexpr float blastSeconds = 2.6f;
constexpr float gulpSeconds = 0.7f;

/// They cool from yellow through red, and shrink away.
void drawFragments(const Wreckage::Blast& blast, Vec3 middle, float age, Frame& frame) {
    const float radius = blast.sphere.radius;
    const float left = 1 - age / blastSeconds;
    Random random{blast.seed};
    for (std::size_t i = 0; i < 22; ++i) {
        const Vec3 way = random.direction();
        const Vec3 axis = random.direction();
        const float small = random.unit();
        const float out = 0.45f + (1 + 2.6f * small) * (1 - std::exp(-1.3f * age));
        const float size = glm::mix(0.36f, 0.1f, std::sqrt(small)) * std::min(3 * left, 1.f);
        const float heat = left * left * (0.55f + 0.45f * small);
        frame.draw(rockModels[i % 3],
                   {middle + way * (radius * out), exact::angleAxis(age * (2 + 4 * small), axis), Vec3{radius * size}},
                   {.material = "ember", .tint = white * heat});
    }
}

void drawBlast(const Wreckage::Blast& blast, float age, float flashes, Frame& frame) {
    const float radius = blast.sphere.radius;
    const Vec3 middle = blast.sphere.center + blast.velocity * (0.5f * age);
    const float flash = std::exp(-9 * age) * flashes;
    drawFragments(blast, middle, age, frame);
    frame.light(PointLight{middle, holeColor * (4 * std::exp(-3 * age) * flashes), 14 * radius});
    drawGlow(frame, middle, radius * (4 + 8 * age), Color{3, 1.5f, 0.5f, flash});
    frame.draw(Particles{.count = 24,
                         .seconds = age,
                         .lifeSeconds = 0.65f,
                         .area = Box::around(middle, Vec3{radius * 0.7f}),
                         .scatter = radius * 1.8f,
                         .seed = blast.seed,
                         .look = {.size = {radius * 1.3f, radius * 2},
                                  .color = {Color{1.6f, 0.4f, 0.04f, 0.6f}, Color{0.3f, 0.02f, 0, 0}},
                                  .texture = "glow"}});
    frame.draw(Particles{.count = 140,
                         .seconds = age,
                         .lifeSeconds = 1.5f,
                         .area = {middle, middle},
                         .scatter = radius * 5,
                         .variety = 0.65f,
                         .seed = blast.seed,
                         .look = {.size = {radius * 0.06f, radius * 0.025f},
                                  .color = {Color{3, 1.6f, 0.4f}, Color{1.5f, 0.15f, 0, 0}},
                                  .streakSeconds = 0.07f}});
}

} // namespace

void Wreckage::load(Assets& assets) {
    assets.materials.add("ember", {.texture = "grit", .specular = 0, .wrap = Wrap::mirror, .shader = "ember"});
}

void Wreckage::hear(const Flight& flight, const World& world, const Events& events, float seconds) {
    const auto addBlast = [&](Sphere sphere, Vec3 velocity) {
        blasts_[blastCount_++ % blasts_.size()] = {sphere, velocity, seconds, flight.ticks()};
    };
    events.each([&](const Killed& killed) { addBlast(sphereOf(killed.place), killed.velocity); },
                [&](const Died&) {
                    if (flight.struck && flight.struck != Kind::hole)
                        addBlast({world.get<Transform>(flight.ship).position, 2}, Vec3{0});
                },
                [&](const Swallowed& swallowed) {
                    if (swallowed.by == Kind::sun)
                        gulps_[gulpCount_++ % gulps_.size()] = {.sphere = {swallowed.position, 5}, .at = seconds};
                });
}

void Wreckage::draw(const Stage& stage, float seconds, Frame& frame) const {
    for (const Blast& blast : blasts_) {
        if (seconds - blast.at < blastSeconds) drawBlast(blast, seconds - blast.at, stage.flashes, frame);
    }
    for (const auto& [sphere, velocity, at, seed] : gulps_) {
        drawGlow(frame, sphere.center, sphere.radius * 4,
                 (holeColor * 4).faded((1 - (seconds - at) / gulpSeconds) * stage.flashes));
    }
}

} // namespace mishungerstanding

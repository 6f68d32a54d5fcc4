#include "course.hpp"

#include "palettes.hpp"

namespace tisado {

using namespace orrery;

namespace {

constexpr int mostSides = 36;
constexpr std::array<Id, tuning::segments> tubes{"tube 0", "tube 1", "tube 2", "tube 3", "tube 4"};
constexpr std::array<Id, 8> models{"block", "hurdle", "pillar",      "fence",
                                   "coin",  "life",   "immortality", "boost"}; // by `Kind`

void drawThing(const Stage& stage, const Thing& thing, float ahead, const Feel& feel, Frame& frame) {
    const float seconds = feel.sceneSeconds;
    // Each grows out of the pipe far off, and sinks before the camera would run into it.
    const float sight = thing.kind == Kind::coin ? 170 : 420;
    const float cleared =
        thing.kind == Kind::coin ? std::min(feel.secondsWrecked * 40, 20.f) : 0; // so that a wreck shows
    const float size = std::min({(sight - ahead) / 40, (ahead + 6 - cleared) / 3.5f, 1.f});
    if (thing.gone || size <= 0) return;

    Transform place = stage.place(ahead, thing.angle,
                                  isObstacle(thing.kind) ? (size - 1) * (sizeOf(thing.kind).y + 0.7f)
                                                         : thing.height + sizeOf(thing.kind).y / 2 + 0.15f);
    const Id model = models[static_cast<std::size_t>(thing.kind)];
    if (isHalfRing(thing.kind)) {
        const float scale = glm::mix(tuning::radius / (tuning::radius + sizeOf(thing.kind).y + 0.7f), 1.f, size);
        place = stage.place(ahead, thing.angle, tuning::radius * (scale - 1));
        place.scale = {scale, scale, 1};
    } else if (!isObstacle(thing.kind)) {
        place.scale = Vec3{size};
        place.turnLocal(
            up, 0.6f * std::sin(seconds * 4 + thing.along * 0.25f)); // never edge on, when a coin is a mere line
    }
    frame.draw(model, place);
}

void drawRing(const Stage& stage, const Segment& segment, float seconds, Frame& frame) {
    constexpr int cubes = 28;
    const Color color = rgb(paletteOf(segment.level()).pipe) * 2.5f;
    for (int i = 0; i < cubes; ++i) {
        const float turn = static_cast<float>(i) * 2 * pi / cubes;
        Transform place = stage.place(segment.start() - stage.robot.distance, turn + seconds * 0.4f, 8);
        place.rotation *= exact::fromEulerAngles({seconds * 2 + turn * 3, seconds * 1.4f + turn * 2});
        frame.draw("marker", place, {.tint = color, .shadows = false});
    }
}

} // namespace

void Course::load(Assets& assets) {
    const Segment straight;
    Mesh tube;
    tube.shapeAsTube(straight.nodes, tuning::radius, mostSides);
    for (const Id name : tubes)
        assets.models.add(
            name, Model::of(tube, {.specular = 0.12f, .shininess = 90, .blend = Blend::mask, .shader = "pipe"}));
    forget();
}

void Course::follow(const Pipe& pipe, Quality quality, Assets& assets) {
    for (std::size_t i = 0; i < tuning::segments; ++i) {
        const Segment& segment = pipe.segment(i);
        const std::size_t slot = segment.number % tuning::segments;
        const int fewestSides = i < 2 ? 18 : 6;
        const int sides = quality == Quality::low ? fewestSides : mostSides;
        if (const Shape wanted{segment.number, sides}; std::exchange(shaped_[slot], wanted) != wanted)
            assets.reshape(tubes[slot]).shapeAsTube(segment.nodes, tuning::radius, sides);
    }
}

void Course::draw(const Stage& stage, const Feel& feel, Color power, Frame& frame) {
    for (std::size_t i = 0; i < tuning::segments; ++i) {
        const Segment& segment = stage.pipe.segment(i);
        const Color glow = mix(rgb(paletteOf(segment.level()).pipe), {power.r * 2, power.g * 2, power.b * 2}, power.a);
        frame.draw(tubes[segment.number % tuning::segments], stage.fromPipe * Transform{stage.pipe.originOf(i)},
                   {.tint = {glow.r, glow.g, glow.b}, .shadows = i < 2});

        const auto start = static_cast<float>(segment.start() - stage.robot.distance);
        for (const Thing& thing : segment.things()) drawThing(stage, thing, start + thing.along, feel, frame);
        if (segment.opensLevel() && start < 750) drawRing(stage, segment, feel.sceneSeconds, frame);
    }
}

} // namespace tisado

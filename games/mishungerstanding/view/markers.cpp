#include "hud.hpp"
#include "palettes.hpp"

namespace mishungerstanding {

using namespace orrery;

namespace {

enum class Icon { arrow, target, danger, hole };

void drawIcon(Canvas& canvas, Icon icon, Vec2 middle, float size, Color color, float radians = 0) {
    if (icon != Icon::arrow) canvas.panel(Rect::around(middle, Vec2{size * 1.3f}), black.faded(0.8f * color.a), size);
    canvas.sprite("icons", Rect::around(middle, Vec2{size}),
                  {color, sheetCell(static_cast<int>(icon), {4, 1}), radians});
}

/// Where a sphere is on the canvas.
struct Sighting {
    bool onScreen = false;
    Vec2 middle{0};
    float radius = 0;
    Vec2 bearing{0}; ///< from the middle of the canvas, with length 1
    float gap = 0;   ///< from the ship
};

Sighting sight(const Stage& stage, Sphere sphere, const Canvas& canvas) {
    const Vec3 seen{stage.camera.view() * Vec4{sphere.center, 1}};
    Sighting sighting{.bearing = glm::normalize(Vec2{seen.x, 1e-3f - seen.y}),
                      .gap = std::max(glm::distance(sphere.center, stage.ship.position) - sphere.radius, 0.f)};
    if (seen.z > -1) return sighting;
    sighting.middle = stage.camera.project(sphere.center, canvas.canvasSize());
    sighting.radius = sphere.radius / -seen.z * stage.camera.projection(1)[1][1] * canvas.canvasSize().y / 2;
    sighting.onScreen = canvas.safeArea().grown(-30).contains(sighting.middle);
    return sighting;
}

/// On an oval round the middle, which is another for each icon so that two never hide each other.
void pointAt(const Sighting& sighting, Icon icon, Color color, Canvas& canvas) {
    const Vec2 half = Vec2{430, 250} - 46.f * static_cast<float>(static_cast<int>(Icon::hole) - static_cast<int>(icon));
    const Vec2 at = canvas.canvasSize() / 2.f + sighting.bearing / glm::length(sighting.bearing / half);
    drawIcon(canvas, icon, at, 34, color);
    drawIcon(canvas, Icon::arrow, at + sighting.bearing * 33.f, 24, color,
             std::atan2(sighting.bearing.y, sighting.bearing.x));
    if (icon == Icon::hole)
        write(canvas, ShortText{std::lround(sighting.gap)}, at + Vec2{0, sighting.bearing.y > 0 ? -38 : 38}, 24, color);
}

void drawBrackets(const Sighting& sighting, Color color, Canvas& canvas) {
    const Rect box = Rect::around(sighting.middle, Vec2{2 * std::clamp(sighting.radius + 4, 20.f, 160.f)});
    for (const Vec2 corner : {anchors::topLeft, anchors::topRight, anchors::bottomLeft, anchors::bottomRight}) {
        canvas.clip(Rect::around(box.at(corner), Vec2{26}));
        canvas.border(box.grown(1.5f), shade, 6, 6);
        canvas.border(box, color, 5, 3);
    }
    canvas.clip();
}

/// Its ring closes as the laser reloads.
void drawSight(const Stage& stage, const Feel& feel, Canvas& canvas) {
    const Vec2 at = stage.camera.project(stage.ship.apply(forward * feel.sightDistance), canvas.canvasSize());
    const float waiting = static_cast<float>(stage.flight.reloadTicks) / tuning::reloadTicks;
    const Color color = stage.flight.aim.onAsteroid() ? mix(laserColor, white, 0.25f) : white;
    const float radius = 13 + 22 * waiting;
    canvas.border(Rect::around(at, Vec2{2 * radius + 3}), shade.faded(waiting > 0 ? 0.3f : 1), radius + 1.5f, 5);
    canvas.border(Rect::around(at, Vec2{2 * radius}), color.faded(waiting > 0 ? 0.3f : 1), radius, 2);
    for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}})
        canvas.panel(Rect::around(at + way * 18.f, glm::abs(way) * 8.f + 2.f), color, 1);
}

} // namespace

void drawMarkers(const Stage& stage, const Feel& feel, Frame& frame) {
    const auto find = [&](Entity entity) {
        return sight(stage, sphereOf(frame.transformOf(stage.world, entity)), frame);
    };
    const Lookout& lookout = feel.lookout;
    if (const Sighting hole = find(stage.flight.hole); !hole.onScreen) pointAt(hole, Icon::hole, holeColor, frame);

    if (stage.world.alive(lookout.target)) {
        const Sighting target = find(lookout.target);
        if (target.onScreen) drawBrackets(target, laserColor.faded(0.9f), frame);
        if (!target.onScreen) pointAt(target, Icon::target, laserColor, frame);
    }
    if (stage.world.alive(lookout.danger)) {
        const Sighting danger = find(lookout.danger);
        const Color color = dangerColor.faded(std::min(10 * feel.alarm, 1.f));
        if (danger.onScreen)
            drawIcon(frame, Icon::danger, danger.middle - Vec2{0, std::min(danger.radius, 120.f) + 30},
                     36 + 24 * feel.alarm, color);
        if (!danger.onScreen) pointAt(danger, Icon::danger, color, frame);
    }
    drawSight(stage, feel, frame);

    const float shown = feel.after(feel.killedAt, 1);
    if (const Sighting kill = sight(stage, sphereOf(feel.kill.place), frame); shown > 0 && kill.onScreen)
        write(frame, ShortText{"+", feel.kill.points}, kill.middle - Vec2{0, 100 - 50 * shown}, 32,
              white.faded(std::min(3 * shown, 1.f)));
}

} // namespace mishungerstanding

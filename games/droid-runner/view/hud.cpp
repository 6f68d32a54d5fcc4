#include "hud.hpp"

namespace droid_runner {

using namespace orrery;

namespace {

constexpr Color plate{0.004f, 0.008f, 0.02f, 0.78f};
constexpr Color quiet{0.5f, 0.6f, 0.72f};
constexpr Vec2 centered{0.5f, 0.5f};

float progressOf(const Runner& rules, const World& world) {
    const float x = world.get<Transform>(rules.droid).position.x;
    return std::min((x - tuning::startX) / (rules.level().exitX() - tuning::startX), 1.f);
}

ShortText levelLabel(const Runner& rules) {
    return rules.setup().level > 0 ? ShortText{"LEVEL ", rules.setup().level} : ShortText{"CUSTOM"};
}

const char* howToJump(Controller controller) {
    switch (controller) {
    case Controller::touch: return "Tap to jump";
    case Controller::gamepad: return "Press A to jump";
    default: return "Space or click to jump";
    }
}

void drawBar(Frame& frame, Rect area, float filled, Color color) {
    const float radius = area.size().y / 2;
    frame.panel(area, white.faded(0.18f), radius);
    area.max.x = glm::mix(area.min.x + 2 * radius, area.max.x, filled);
    frame.panel(area, color, radius);
}

} // namespace

void Hud::update(const Runner& rules, float seconds) {
    seconds_ += seconds;
    if (rules.outcome != Outcome::playing) secondsSinceEnd_ += seconds;
    boltPulse_ = std::max(boltPulse_ - seconds * 6, 0.f);
}

void Hud::draw(const Runner& rules, const World& world, const Services& services, Frame& frame) const {
    drawStatus(rules, world, frame);
    if (rules.outcome == Outcome::playing) {
        drawTitle(rules, services, frame);
    } else {
        drawResult(rules, world, frame);
    }
}

void Hud::drawStatus(const Runner& rules, const World& world, Frame& frame) const {
    constexpr float y = 46;
    const float width = frame.canvasSize().x;
    frame.panel({{20, 20}, {400, 72}}, plate, 26);
    frame.text(levelLabel(rules), {.position = {44, y}, .size = 26, .anchor = {0, 0.5f}});
    drawBar(frame, {{174, y - 6}, {376, y + 6}}, progressOf(rules, world), colors::droid);

    frame.panel({{width - 230, 20}, {width - 20, 72}}, plate, 26);
    frame.text("SCORE", {.position = {width - 206, y}, .size = 20, .color = quiet, .anchor = {0, 0.5f}});
    frame.text(ShortText{rules.score}, {.position = {width - 44, y},
                                        .size = 30 + 7 * boltPulse_,
                                        .color = mix(white, colors::bolt, boltPulse_),
                                        .anchor = {1, 0.5f}});

    const auto& body = world.get<Droid>(rules.droid);
    if (body.shielded() && rules.outcome == Outcome::playing) {
        const Color color = body.shieldEnding() ? colors::danger : colors::shield;
        frame.panel({{412, 20}, {700, 72}}, plate, 26);
        frame.text("SHIELD", {.position = {436, y}, .size = 22, .color = color, .anchor = {0, 0.5f}});
        drawBar(frame, {{528, y - 6}, {676, y + 6}}, static_cast<float>(body.shieldTicksLeft) / tuning::shieldTicks,
                color);
    }
}

void Hud::drawTitle(const Runner& rules, const Services& services, Frame& frame) const {
    const float arrived = easeOut(seconds_, 0, 0.4f);
    const float shown = arrived * (1 - easeOut(seconds_, 2.6f, 3.2f));
    if (shown <= 0) return;

    const Level& level = rules.level();
    const Font& font = *services.assets.fonts.find("default");
    const ShortText name = level.name.empty() ? levelLabel(rules) : ShortText{level.name};
    const ShortText hint{level.hint};
    const float room = frame.canvasSize().x - 200;
    const float nameSize = std::min(68.f, room / font.width(name));
    const float hintSize = std::min(28.f, room / std::max(font.width(hint), 1.f));
    const float width = std::max({font.width(name) * nameSize, font.width(hint) * hintSize, 340.f}) + 96;

    const Vec2 top{frame.canvasSize().x / 2, 130 - 24 * (1 - arrived)};
    frame.panel({top - Vec2{width / 2, 0}, top + Vec2{width / 2, level.hint.empty() ? 110 : 156}}, plate.faded(shown),
                26);
    frame.text(name,
               {.position = top + Vec2{0, 56}, .size = nameSize, .color = white.faded(shown), .anchor = centered});
    frame.text(
        hint,
        {.position = top + Vec2{0, 116}, .size = hintSize, .color = colors::bolt.faded(shown), .anchor = centered});

    if (services.watching || rules.setup().level > 1) return;
    const Vec2 low{top.x, frame.canvasSize().y - 52};
    frame.panel(Rect::around(low, {font.width(howToJump(services.controller)) * 30 + 64, 56}), plate.faded(shown), 28);
    frame.text(howToJump(services.controller),
               {.position = low, .size = 30, .color = white.faded(shown), .anchor = centered});
}

void Hud::drawResult(const Runner& rules, const World& world, Frame& frame) const {
    const float shown = easeOut(secondsSinceEnd_, 0.25f, 0.6f);
    const bool won = rules.outcome == Outcome::won;
    const char* victory = rules.setup().level == tuning::levels ? "Free at last!" : "Escaped!";

    // On the side of the picture where the droid is not.
    const Vec2 center{frame.canvasSize().x / 2 + (won ? -190.f : 190.f),
                      frame.canvasSize().y / 2 - 80 + 30 * (1 - shown)};
    frame.panel(Rect::around(center, {520, 250}), plate.faded(shown * 1.12f), 28);
    frame.text(won ? victory : "Scrapped", {.position = center - Vec2{0, 56},
                                            .size = 72,
                                            .color = (won ? colors::droid : colors::danger).faded(shown),
                                            .anchor = centered});

    const auto figure = [&](float x, std::string_view label, const ShortText& value, Color color) {
        frame.text(value,
                   {.position = center + Vec2{x, 38}, .size = 40, .color = color.faded(shown), .anchor = centered});
        frame.text(label,
                   {.position = center + Vec2{x, 80}, .size = 20, .color = quiet.faded(shown), .anchor = centered});
    };
    figure(-162, "DISTANCE", ShortText{static_cast<int>(progressOf(rules, world) * 100), "%"}, white);
    figure(0, "BOLTS", ShortText{rules.bolts, "/", rules.level().bolts.size()}, colors::bolt);
    figure(162, "SCORE", ShortText{rules.score}, white);
}

} // namespace droid_runner

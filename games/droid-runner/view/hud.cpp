#include "hud.hpp"

namespace droid_runner {

using namespace orrery;

namespace {

constexpr Color plate{0.004f, 0.008f, 0.02f, 0.78f};
constexpr Color quiet{0.5f, 0.6f, 0.72f};
constexpr Vec2 centered{0.5f, 0.5f};

ShortText levelLabel(const Runner& rules) {
    return rules.setup().level > 0 ? ShortText{"LEVEL ", rules.setup().level} : ShortText{"CUSTOM"};
}

ShortText howToJump(const Services& services) {
    const ShortText keys = services.buttonKeys(Button::jump);
    return keys.view().empty() ? ShortText{"Choose a key to jump with in Settings"} : ShortText{keys, " to jump"};
}

} // namespace

void Hud::update(float seconds) {
    seconds_ += seconds;
    if (jumped_) secondsJumping_ += seconds;
    boltPulse_ = std::max(boltPulse_ - seconds * 6, 0.f);
}

void Hud::draw(const Runner& rules, const World& world, const Services& services, Frame& frame) const {
    drawStatus(rules, world, frame);
    if (rules.outcome != Outcome::playing) return;
    drawTitle(rules, services, frame);
    // It stays until it has been followed.
    const float shown = easeOut(seconds_, 0, 0.4f) * (1 - easeOut(secondsJumping_, 0, 0.5f));
    if (!services.watching && rules.setup().level <= 1)
        drawHint(frame, services.ui, howToJump(services), {.opacity = shown});
}

void Hud::drawStatus(const Runner& rules, const World& world, Frame& frame) const {
    Row row{Column{frame.safeArea().grown(-20)}.take(52), 12};
    const auto addPlate = [&](Rect area) {
        frame.panel(area, plate, 26);
        return area.grown({-24, -20});
    };
    const auto addGauge = [&](float width, std::string_view label, Color ink, float labelWidth, float filled,
                              Color color) {
        Row inside{addPlate(row.take(width))};
        frame.text(
            label,
            {.position = inside.take(labelWidth).at(anchors::left), .size = 24, .color = ink, .anchor = anchors::left});
        frame.bar(inside.rest, filled, color);
    };
    addGauge(380, levelLabel(rules), white, 124, progressOf(rules, world), colors::droid);

    const auto addFigure = [&](Rect area, std::string_view label, std::string_view value, Color color) {
        const Rect inside = addPlate(area);
        frame.text(label, {.position = inside.at(anchors::left), .size = 24, .color = quiet, .anchor = anchors::left});
        frame.text(value, {.position = inside.at(anchors::right),
                           .size = 30 + 7 * boltPulse_,
                           .color = color,
                           .anchor = anchors::right});
    };
    addFigure(row.takeLast(230), "SCORE", ShortText{rules.score}, mix(white, colors::bolt, boltPulse_));
    if (!rules.level().bolts.empty())
        addFigure(row.takeLast(240), "BOLTS", ShortText{rules.bolts, "/", rules.level().bolts.size()}, colors::bolt);

    row.rest = Column{frame.safeArea().grown(-20)}.take(52).moved({0, 62}); // the next line
    if (const auto& body = world.get<Droid>(rules.droid); body.shielded() && rules.outcome == Outcome::playing) {
        const Color color = body.shieldEnding() ? colors::danger : colors::shield;
        addGauge(380, "SHIELD", color, 124, static_cast<float>(body.shieldTicksLeft) / tuning::shieldTicks, color);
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

    const Vec2 top{frame.canvasSize().x / 2, frame.safeArea().min.y + 130 - 24 * (1 - arrived)};
    frame.panel({top - Vec2{width / 2, 0}, top + Vec2{width / 2, level.hint.empty() ? 110 : 156}}, plate.faded(shown),
                26);
    frame.text(name,
               {.position = top + Vec2{0, 56}, .size = nameSize, .color = white.faded(shown), .anchor = centered});
    frame.text(
        hint,
        {.position = top + Vec2{0, 116}, .size = hintSize, .color = colors::bolt.faded(shown), .anchor = centered});
}

} // namespace droid_runner

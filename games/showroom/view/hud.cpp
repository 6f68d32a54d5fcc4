#include "hud.hpp"

#include <orrery/app/saves.hpp>

namespace showroom {

using namespace orrery;

ShortText lapTime(std::int64_t ticks) {
    const std::int64_t hundredths = ticks * 100 / ticksPerSecond;
    return ShortText{hundredths / 6000, ":", hundredths / 1000 % 6, hundredths / 100 % 10, ".", hundredths / 10 % 10,
                     hundredths % 10};
}

void drawHud(const Drive& drive, const World& world, const Services& services, Frame& frame) {
    const Theme& theme = services.ui.theme;
    const Rect room = frame.safeArea().grown(-20);
    const auto addPlate = [&](Vec2 anchor, Vec2 size) {
        frame.panel(anchored(room, anchor, size), theme.panel.faded(0.8f), 18);
        return anchored(room, anchor, size).grown({-22, -16});
    };

    // Each figure has a cell of its own, or the clock would shake as it runs.
    const Rect clock = addPlate(anchors::topLeft, {226, 92});
    Row cells{clock};
    for (const ShortText time = lapTime(drive.lapTicks); const char letter : time.view()) {
        const Rect cell = cells.take(letter == ':' || letter == '.' ? 15 : 30);
        frame.text({&letter, 1}, {.position = cell.at(anchors::top), .size = 48, .anchor = anchors::top});
    }
    Row pips{Column{clock}.takeLast(10), 5};
    const float pip = pips.share(tuning::gates.size());
    for (std::uint32_t gate = 1; gate <= tuning::gates.size(); ++gate)
        frame.panel(pips.take(pip), gate < drive.gatesPassed ? gateColor : white.faded(0.2f), 5);

    if (const std::span<const Score> scores = services.saves.scores(1); !scores.empty() && scores[0].score > 0) {
        const Rect best = addPlate(anchors::topRight, {220, 54});
        frame.text("BEST",
                   {.position = best.at(anchors::left), .size = 20, .color = theme.quiet, .anchor = anchors::left});
        frame.text(lapTime(tuning::pointsTimesTicks / scores[0].score),
                   {.position = best.at(anchors::right), .size = 28, .anchor = anchors::right});
    }
    if (drive.outcome != Outcome::playing) return;

    const float speed = std::abs(world.get<Car>(drive.car).speed);
    if (drive.gatesPassed > 0 || services.watching) {
        frame.bar(addPlate(anchors::bottom, {280, 44}), speed / tuning::topSpeed, theme.accent);
        return;
    }
    const ShortText keys = services.axisKeys(Pedals::throttle, 1);
    drawHint(frame, services.ui,
             ShortText{keys.view().empty() ? "Push the stick" : keys.view(),
                       " to drive. The clock starts at the lit gate."});
}

} // namespace showroom

#include "menus.hpp"

namespace orrery {

void ScoresScreen::build(Ui& ui) {
    const Theme& theme = ui.theme;
    Column column{ui.dialog("High scores", {760, 688}), 14};
    if (const int levels = app.game().rules.levels; levels > 1) {
        int index = level - 1;
        ui.choice(column.take(theme.rowHeight), "", index, levels, levelLabel(level));
        level = index + 1;
    }
    Column page = column;
    page.takeLast(theme.rowHeight);

    const std::span<const Score> scores = app.saves().scores(level);
    if (scores.empty()) ui.label(page.rest, "No scores yet", anchors::center, theme.quiet);
    const std::optional<int> chosen =
        ui.list(page.rest, static_cast<int>(scores.size()), 56, [&](int index, Rect area) {
            const Score& score = scores[static_cast<std::size_t>(index)];
            Row row{area, 20};
            ui.label(row.take(44), ShortText{index + 1}, anchors::right, index == 0 ? theme.warning : theme.quiet);
            ui.label(row.takeLast(120), ShortText{score.score}, anchors::right,
                     index == 0 ? theme.warning : theme.text);
            ui.label(row.takeLast(130), score.day(), anchors::right, theme.quiet, 20);
            ui.label(row.rest, score.name);
        });
    if (chosen) {
        entry.score = scores[static_cast<std::size_t>(*chosen)];
        ui.open(entry);
    }
    backButton(ui, column);
}

void ScoreScreen::build(Ui& ui) {
    const Theme& theme = ui.theme;
    Column column{
        ui.dialog(ShortText{score.name, "  ·  ", score.score}, {520, 166 + 3 * (theme.rowHeight + theme.gap)}),
        theme.gap};
    ui.label(
        column.take(34),
        ShortText{levelLabel(score.level).view(), "  ·  ", score.ticks / ticksPerSecond, " s  ·  ", score.day().view()},
        anchors::top, theme.quiet, 22);
    const bool watches = ui.button(column.take(theme.rowHeight), "Watch");
    if (ui.button(column.take(theme.rowHeight), "Race its ghost") || watches) {
        if (Result<Replay> replay = app.saves().replayOf(score)) {
            watches ? app.watch(std::move(*replay)) : app.race(std::move(*replay));
        } else {
            app.warn(replay.error().message);
        }
    }
    backButton(ui, column);
}

} // namespace orrery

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
    if (int index = oneSeed ? 1 : 0; app.game().presentation.seeds) {
        ui.choice(column.take(theme.rowHeight), "", index, 2,
                  oneSeed ? ShortText{"Seed ", seed} : ShortText{"All seeds"});
        oneSeed = index == 1;
    }
    Column page = column;
    page.takeLast(theme.rowHeight);

    const std::span<const Score> scores = app.saves().scores(level);
    const auto shown = [&](const Score& score) { return !oneSeed || score.seed == seed; };
    const auto scoreAt = [&](int index) -> const Score& {
        return *std::find_if(scores.begin(), scores.end(),
                             [&](const Score& score) { return shown(score) && index-- == 0; });
    };
    const auto count = static_cast<int>(std::count_if(scores.begin(), scores.end(), shown));
    if (count == 0) ui.label(page.rest, "No scores yet", anchors::center, theme.quiet);
    const std::optional<int> chosen = ui.list(page.rest, count, 56, [&](int index, Rect area) {
        const Score& score = scoreAt(index);
        Row row{area, 20};
        ui.label(row.take(44), ShortText{index + 1}, anchors::right, index == 0 ? theme.warning : theme.quiet);
        ui.label(row.takeLast(120), ShortText{score.score}, anchors::right, index == 0 ? theme.warning : theme.text);
        ui.label(row.takeLast(130), score.day(), anchors::right, theme.quiet, 20);
        ui.label(row.rest, score.name);
    });
    if (chosen) {
        entry.score = scoreAt(*chosen);
        ui.open(entry);
    }
    backButton(ui, column);
}

void ScoreScreen::build(Ui& ui) {
    const Theme& theme = ui.theme;
    Column column{
        ui.dialog(ShortText{score.name, "  ·  ", score.score}, {520, 166 + 3 * (theme.rowHeight + theme.gap)}),
        theme.gap};
    const ShortText world = app.game().presentation.seeds ? ShortText{"Seed ", score.seed} : levelLabel(score.level);
    ui.label(column.take(34),
             ShortText{world.view(), "  ·  ", score.ticks / ticksPerSecond, " s  ·  ", score.day().view()},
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

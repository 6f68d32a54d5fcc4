// The screens that come up over a run: the pause and the result.
#include "menus.hpp"

#include <orrery/app/seeds.hpp>

namespace orrery {
namespace {

bool offersTitle(const App& app) {
    return app.game().presentation.titleScreen && !app.options().oneRun;
}

void addFigure(Ui& ui, Rect area, std::string_view label, std::string_view value, Color color) {
    ui.label(area, value, anchors::top, color, 42);
    ui.label(area, label, anchors::bottom, ui.theme.quiet, 22);
}

} // namespace

void PauseScreen::build(Ui& ui) {
    const bool oneRun = app.options().oneRun;
    const Vec2 frame = ui.compact() ? Vec2{600, 28 + ui.theme.rowHeight + ui.theme.gap} : Vec2{440, 122};
    ButtonGrid buttons{ui, ui.dialog("Paused", frame + Vec2{0, ButtonGrid::height(ui, oneRun ? 4 : 6)})};
    const auto button = [&](std::string_view label) { return buttons.add(label); };
    const bool byKeys = ui.controller() == Controller::keyboard;

    if (button("Resume") || ui.pressedElsewhere() || ui.pressed(Key::padStart) || ui.pressed(Key::padEast)) ui.close();
    if (!oneRun && button("Restart")) app.retry();
    if (button("How to play")) app.open(Menu::help);
    if (button("Settings")) app.open(Menu::settings);
    if (!oneRun && button(offersTitle(app) ? "Main menu" : "High scores"))
        offersTitle(app) ? app.showTitle() : app.open(Menu::scores);
    if (button(byKeys ? "Quit (Esc)" : "Quit") || ui.back()) app.quit();
}

void ResultScreen::build(Ui& ui) {
    const Theme& theme = ui.theme;
    const AnySimulation& simulation = app.run().simulation();
    const Summary summary = app.summary();
    const bool hasButtons = !app.options().oneRun;
    const bool ranked = app.rank() > 0;

    const bool compact = ui.compact();
    const float margin = compact ? 16 : 28;
    const float gap = compact ? 12 : 24;
    const float headlineHeight = compact ? 52 : 72;
    const Vec2 size{540, 2 * margin + headlineHeight + gap + 70 + (ranked ? 22 + gap : 0) +
                             (hasButtons ? 2 * theme.rowHeight + theme.gap + gap : 0)};
    const Rect panel = anchored(ui.canvas().safeArea().grown(compact ? -6 : -24), summary.anchor, size)
                           .moved({0, 30 * (1 - ui.arrival())});
    ui.canvas().panel(panel, theme.panel, 2 * theme.cornerRadius);
    ui.canvas().border(panel, theme.text.faded(0.08f), 2 * theme.cornerRadius, 1.5f);

    Column column{panel.grown(-margin), gap};
    const Color color = simulation.outcome() == Outcome::won ? theme.accent : theme.danger;
    ui.label(column.take(headlineHeight), simulation.playing() ? "The end" : summary.headline.view(), anchors::center,
             color, headlineHeight - 4);

    Row figures{column.take(64), 12};
    const auto shown = [](const Summary::Figure& figure) { return !figure.label.view().empty(); };
    const float width =
        figures.share(1 + static_cast<int>(std::count_if(summary.figures.begin(), summary.figures.end(), shown)));
    for (const Summary::Figure& figure : summary.figures) {
        if (shown(figure)) addFigure(ui, figures.take(width), figure.label, figure.value, theme.text);
    }
    addFigure(ui, figures.rest, "SCORE", ShortText{simulation.score()}, app.rank() == 1 ? theme.warning : theme.text);

    if (const std::span<const Score> scores = app.saves().scores(simulation.setup().level); ranked && !scores.empty()) {
        ShortText line = app.rank() == 1 ? ShortText{"New best!"}
                                         : ShortText{"Rank ", app.rank(), "  ·  the best is ", scores.front().score};
        if (app.online().rank() > 0) line = ShortText{line.view(), "  ·  online rank ", app.online().rank()};
        ui.label(column.take(22), line, anchors::center, app.rank() == 1 ? theme.warning : theme.quiet, 24);
    }
    if (hasButtons) addButtons(ui, {column.rest.moved({0, 6}), theme.gap});
    if (!hasButtons && ui.back()) app.quit();
}

void ResultScreen::addButtons(Ui& ui, Column column) {
    const int level = app.run().simulation().setup().level;
    const bool watched = app.run().watched();
    const bool won = app.run().simulation().outcome() == Outcome::won && !watched;
    const bool onwards = won && level > 0 && level < app.game().rules.levels;
    const char* again = won ? "Play again" : "Try again";
    if (watched) again = "Watch again";

    if (ui.button(column.take(ui.theme.rowHeight), onwards ? "Next level" : again) || ui.pressedElsewhere() ||
        ui.pressed(Key::padStart))
        onwards ? app.play(level + 1) : app.retry();
    Row row{column.take(ui.theme.rowHeight), ui.theme.gap};
    const bool reseeds = !onwards && app.game().presentation.seeds;
    const float width = row.share(onwards || reseeds ? 3 : 2);
    if (reseeds && ui.button(row.take(width), "New seed")) app.play(level, freshSeed());
    if (onwards && ui.button(row.take(width), "Retry")) app.retry();
    if (ui.button(row.take(width), "Scores")) app.open(Menu::scores);
    if (ui.button(row.take(width), offersTitle(app) ? "Menu" : "Quit") || ui.back())
        offersTitle(app) ? app.showTitle() : app.quit();
}

} // namespace orrery

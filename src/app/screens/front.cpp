// The screens that stand in front of the autopilot: the launcher and the title.
#include "menus.hpp"

namespace orrery {
namespace {

/// Darkens the left of the picture, writes a title there, and returns the room below.
Column addMasthead(Ui& ui, std::string_view title, std::string_view tagline, float contentHeight) {
    constexpr float width = 470;
    Canvas& canvas = ui.canvas();
    const Rect room = canvas.safeArea().grown({-56, -20});
    canvas.sprite("menu/fade", {{0, 0}, {room.min.x + width * 1.7f, canvas.canvasSize().y}},
                  {ui.theme.panel.faded(0.94f)});

    const Vec2 slide{-24 * (1 - ui.arrival()), 0};
    Column column{anchored(room, anchors::left, {width, 176 + contentHeight}).moved(slide), ui.theme.gap};
    ui.label(column.take(84), title, anchors::left, ui.theme.accent, 80);
    canvas.text(tagline, {.position = column.take(72).min + Vec2{2, 2},
                          .size = 24,
                          .color = ui.theme.text,
                          .font = ui.theme.font,
                          .wrapWidth = width});
    return column;
}

} // namespace

void LauncherScreen::build(Ui& ui) {
    constexpr float cardHeight = 96;
    const std::span<const Game> games =
        app.options().library.empty() ? std::span{&app.game(), 1} : app.options().library;
    const float listHeight =
        std::min(static_cast<float>(games.size()), 4.f) * (cardHeight + ui.theme.gap) - ui.theme.gap;
    Column column = addMasthead(ui, "Orrery", "Choose a game.", listHeight + ui.theme.rowHeight - 14);
    column.rest.min.y -= 24;

    ui.scrolled(column.take(listHeight), static_cast<float>(games.size()) * (cardHeight + ui.theme.gap) - ui.theme.gap,
                [&](Rect content) {
                    Column cards{content, ui.theme.gap};
                    for (const Game& game : games) {
                        const Rect card = cards.take(cardHeight);
                        const Ui::Control control = ui.control(card);
                        ui.plate(card, control);
                        Column lines{card.grown({-22, -16})};
                        ui.label(lines.take(36), game.presentation.title, anchors::left, game.presentation.theme.accent,
                                 34);
                        ui.label(lines.rest, game.presentation.tagline, anchors::left, ui.theme.quiet, 20);

                        // The game that has the focus is the one that plays behind.
                        if (&game == &app.game() && control.used) app.showTitle();
                        if (&game != &app.game() && control.focused)
                            app.switchTo(game, control.used || control.held ? Menu::title : Menu::launcher);
                    }
                });
    if (ui.button(Row{column.take(ui.theme.rowHeight)}.take(180), "Quit") || ui.back()) app.quit();
}

void TitleScreen::build(Ui& ui) {
    const Game& game = app.game();
    const bool hasLevels = game.rules.levels > 1;
    Column column = addMasthead(ui, game.presentation.title, game.presentation.tagline,
                                (5.f + (hasLevels ? 1.f : 0) + (game.presentation.seeds ? 1.f : 0)) *
                                    (ui.theme.rowHeight + ui.theme.gap));
    const auto button = [&](std::string_view label) {
        return ui.button(Row{column.take(ui.theme.rowHeight)}.take(340), label);
    };

    const int level = app.levelsOpen();
    if (button(level > 1 ? ShortText{"Play level ", level} : ShortText{"Play"})) app.play(level);
    if (hasLevels && button("Levels")) app.open(Menu::levels);
    if (game.presentation.seeds && button("Seeds")) app.open(Menu::seeds);
    if (button("How to play")) app.open(Menu::help);
    if (button("High scores")) app.open(Menu::scores);
    if (button("Settings")) app.open(Menu::settings);

    const bool launched = !app.options().library.empty();
    if (!button(launched ? "All games" : "Quit") && !ui.back()) return;
    ui.closeAll();
    launched ? app.open(Menu::launcher) : app.quit();
}

} // namespace orrery

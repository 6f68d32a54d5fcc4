// Each game's screens, at the sizes of phones.
#include <support/checks.hpp>
#include <support/scripted_platform.hpp>

#include <droid-runner/view/game.hpp>
#include <mishungerstanding/view/game.hpp>
#include <showroom/view/game.hpp>
#include <tisado/view/game.hpp>

#include <orrery/app/app.hpp>

namespace orrery::test {
namespace {

void expectFitForFingers(Ui& ui) {
    const Rect room = ui.canvas().safeArea().grown(0.1f);
    const std::span<const Ui::Widget> widgets = ui.widgets();
    ASSERT_FALSE(widgets.empty());
    for (const Ui::Widget& widget : widgets) {
        SCOPED_TRACE(concat("widget ", &widget - widgets.data()));
        const Vec2 points = widget.area.size() / ui.canvas().unitsPerPixel();
        EXPECT_GT(std::min(points.x, points.y), 47.99f);
        if (widget.visible.empty()) continue;
        EXPECT_TRUE(room.contains(widget.visible.min) && room.contains(widget.visible.max));
        const auto overlaps = [&](const Ui::Widget& other) { return !other.visible.within(widget.visible).empty(); };
        EXPECT_EQ(std::count_if(widgets.begin(), widgets.end(), overlaps), 1);
    }
}

TEST(Phone, EachWidgetIsAFingertipAcrossAndOnTheScreenAndClearOfTheOthers) {
    const std::array games{droid_runner::game(), tisado::game(), mishungerstanding::game(), showroom::game()};
    ScriptedPlatform platform;
    platform.makePhone(1);
    for (const Game& game : games) {
        const auto app = must(App::start(game, platform, {.library = games, .drawEveryFrame = false},
                                         must(orrery::Run::start(game.rules, {}))));
        for (const Int2 size : {Int2{568, 320}, {863, 360}, {915, 412}, {800, 540}, {1024, 768}}) {
            platform.resize(size);
            for (int menu = 1; menu <= static_cast<int>(Menu::seeds); ++menu) {
                SCOPED_TRACE(concat(game.rules.name, ", screen ", menu, ", ", size.x, "x", size.y));
                app->ui().closeAll();
                app->open(static_cast<Menu>(menu));
                platform.pass(0.25);
                app->frame();
                expectFitForFingers(app->ui());
            }
        }
    }
}

} // namespace
} // namespace orrery::test

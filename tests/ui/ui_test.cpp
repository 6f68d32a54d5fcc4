#include <support/allocations.hpp>
#include <support/checks.hpp>

#include <orrery/ui/detail/touch_controls.hpp>
#include <orrery/ui/hint.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery::test {
namespace {

using Kind = DeviceEvent::Kind;

/// One of each widget, in rows 100 apart. The list has 20 rows, 56 apart, from y = 500 to 640. Then comes a button.
struct Form : Screen {
    int presses = 0;
    bool on = false;
    float level = 5;
    int index = 0;
    std::string name = "Al";
    int chosen = -1;
    int lastPresses = 0;

    void build(Ui& ui) override {
        Column column{{{0, 0}, {800, 720}}, 40};
        presses += ui.button(column.take(60), "Go") ? 1 : 0;
        ui.toggle(column.take(60), "On", on);
        ui.slider(column.take(60), "Level", level, 0, 10, 1, "");
        ui.choice(column.take(60), "Kind", index, 3, "");
        ui.textField(column.take(60), "Name", name, 5);
        chosen = ui.list(column.take(140), 20, 50, [](int, Rect) {}).value_or(chosen);
        lastPresses += ui.button(column.take(30), "Last") ? 1 : 0;
        if (ui.back()) ui.close();
    }
};

/// Two pixels are a canvas unit, as on a dense display.
struct Widgets : testing::Test {
    Assets assets;
    Ui ui{assets};
    Form form;

    Widgets() {
        ui.resize({1920, 1440}, {});
        ui.open(form);
    }

    void keys(std::initializer_list<Key> list) {
        for (const Key key : list) {
            ui.handle({Kind::keyDown, key});
            ui.handle({Kind::keyUp, key});
        }
    }

    void drag(Key key, Vec2 from, Vec2 to) {
        ui.handle({.kind = Kind::keyDown, .key = key, .position = from * 2.f});
        ui.handle({.kind = Kind::pointerMoved, .key = key, .position = to * 2.f});
        ui.handle({.kind = Kind::keyUp, .key = key, .position = to * 2.f});
    }

    void tap(Key key, Vec2 at) { drag(key, at, at); }

    void type(std::u32string_view text) {
        for (const char32_t character : text) ui.handle({.kind = Kind::typed, .character = character});
    }

    auto state() const { return std::tuple(form.presses, form.on, form.level, form.index, form.chosen); }
};

TEST_F(Widgets, AllWorkByKeysWithinOneFrame) {
    keys({Key::enter, Key::down, Key::space, Key::tab, Key::right, Key::right, Key::down, Key::left, Key::down,
          Key::down, Key::down, Key::enter});
    EXPECT_EQ(state(), std::tuple(1, true, 7.f, 2, 1));
    keys({Key::escape});
    EXPECT_EQ(ui.top(), nullptr);
}

TEST_F(Widgets, AllWorkByPadAndItsStick) {
    const auto flickDown = [&] {
        for (const float value : {-0.7f, -1.f, -0.5f, -0.9f, 0.f})
            ui.handle({.kind = Kind::analogMoved, .analog = Analog::leftY, .value = value});
    };
    keys({Key::padSouth});
    flickDown();
    keys({Key::padRight, Key::padDown, Key::padLeft, Key::padDown, Key::padSouth, Key::padDown});
    keys({Key::padSouth, Key::padWest, Key::padUp, Key::padRight, Key::padDown, Key::padDown, Key::padSouth});
    flickDown();
    keys({Key::padSouth});
    EXPECT_EQ(state(), std::tuple(1, true, 4.f, 1, 0));
    EXPECT_EQ(form.name, "B.");
    EXPECT_EQ(ui.controller(), Controller::gamepad);
}

TEST_F(Widgets, AllWorkByMouseAndByTouch) {
    for (const Key key : {Key::mouseLeft, Key::touch}) {
        form.presses = form.index = 0;
        form.on = false;
        tap(key, {400, 30});
        drag(key, {400, 30}, {900, 30}); // let go outside it
        tap(key, {100, 130});
        drag(key, {600, 230}, {-50, 400});
        tap(key, {770, 330});
        tap(key, {400, 580});
        EXPECT_EQ(state(), std::tuple(1, true, 0.f, 1, 1));
        tap(key, {685, 230});
        EXPECT_EQ(form.level, 10);
        tap(key, {600, 430});
        type(U"x");
        tap(key, {900, 430});
    }
    EXPECT_EQ(form.name, "Alxx");
}

TEST_F(Widgets, AListScrollsByDragWheelAndFocusAndHidesWhatIsOutside) {
    drag(Key::touch, {400, 630}, {400, 630 - 112});
    EXPECT_EQ(form.chosen, -1);
    tap(Key::touch, {400, 480});
    EXPECT_EQ(form.chosen, -1);
    tap(Key::touch, {400, 520});
    EXPECT_EQ(form.chosen, 2);
    ui.handle({.kind = Kind::wheelTurned, .value = -2});
    tap(Key::mouseLeft, {400, 520});
    EXPECT_EQ(form.chosen, 4);

    for (int row = 4; row < 19; ++row) keys({Key::down});
    keys({Key::enter, Key::down, Key::enter});
    EXPECT_EQ(std::pair(form.chosen, form.lastPresses), std::pair(19, 1));
    tap(Key::touch, {400, 560});
    EXPECT_EQ(form.chosen, 18);
}

TEST_F(Widgets, ATextFieldEditsWholeCharactersUpToItsLimitAndEscUndoes) {
    keys({Key::down, Key::down, Key::down, Key::down, Key::enter});
    EXPECT_TRUE(ui.wantsText());
    type(U"é\n\x1b金😀!");
    keys({Key::left, Key::backspace, Key::home, Key::del, Key::space});
    type(U"Ж");
    keys({Key::enter});
    EXPECT_EQ(form.name, "Жlé😀");
    EXPECT_FALSE(ui.wantsText());
    keys({Key::enter, Key::backspace, Key::escape});
    EXPECT_EQ(form.name, "Жlé😀");
    EXPECT_EQ(ui.top(), &form);
}

TEST_F(Widgets, AHeldKeyRepeatsUntilTheFocusIsLostAndNothingAllocates) {
    const AllocationCounter allocations;
    keys({Key::down, Key::down});
    ui.handle({Kind::keyDown, Key::left});
    ui.update(10);
    EXPECT_EQ(form.level, 4);
    for (int frame = 0; frame < 27; ++frame) ui.update(1.f / 60);
    ui.handle({Kind::focusLost});
    for (int frame = 0; frame < 60; ++frame) ui.update(1.f / 60);
    EXPECT_EQ(form.level, 2);
    EXPECT_EQ(allocations.count(), 0u);
}

TEST_F(Widgets, TheFocusShowsFollowsTheMouseAndOutlastsAnotherScreen) {
    const auto accentedRow = [&] {
        ui.update(0);
        for (const detail::CanvasList::Item& item : ui.canvas().canvasList().items) {
            const auto* panel = std::get_if<detail::CanvasList::Panel>(&item.what);
            if (panel != nullptr && panel->color == ui.theme.accent && panel->area.size().x == 800)
                return panel->area.min.y;
        }
        return -1.f;
    };
    EXPECT_EQ(accentedRow(), 0);
    ui.handle({.kind = Kind::pointerMoved, .key = Key::mouseLeft, .position = {100, 660}});
    EXPECT_EQ(accentedRow(), 300);
    Form other;
    ui.open(other);
    keys({Key::enter, Key::escape});
    EXPECT_EQ(std::pair(other.presses, form.presses), std::pair(1, 0));
    EXPECT_EQ(accentedRow(), 300);
}

TEST(Layout, CutsRowsAndColumnsInsideTheSafeArea) {
    Canvas canvas;
    canvas.begin({2400, 1080}, {{120, 0}, {2400, 1050}});
    Row row{anchored(canvas.safeArea(), anchors::bottomLeft, {320, 9000}), 10};
    EXPECT_TRUE(near({row.rest.min.x, row.rest.max}, {80, 400, 700}, 1e-3f));
    EXPECT_FLOAT_EQ(row.take(row.share(3)).max.x, 180);
    EXPECT_FLOAT_EQ(row.takeLast(50).min.x, 350);
    EXPECT_FLOAT_EQ(row.rest.size().x, 150);
}

TEST(TouchControls, EachKeepsItsOwnFinger) {
    Canvas canvas;
    canvas.begin({960, 720});
    detail::TouchControls controls{{{TouchControl::Kind::stick, 0, "", anchors::topLeft, {100, 100}, 50}, {}}};
    const auto finger = [&](Kind kind, std::int64_t source, Vec2 at) {
        return controls.handle({.kind = kind, .key = Key::touch, .position = at, .source = source}, canvas);
    };
    EXPECT_FALSE(finger(Kind::keyDown, 1, {400, 400}));
    EXPECT_EQ(finger(Kind::keyDown, 2, {125, 100}), 0u);
    EXPECT_EQ(controls.stick(0), (Vec2{0.5f, 0}));
    EXPECT_EQ(finger(Kind::keyDown, 3, {840, 600}), 1u);
    finger(Kind::pointerMoved, 2, {100, -300});
    EXPECT_EQ(controls.stick(0), (Vec2{0, 1}));
    finger(Kind::keyUp, 2, {});
    EXPECT_EQ(std::tuple(controls.stick(0), controls.held(0), controls.held(1)), std::tuple(Vec2{0}, false, true));
}

TEST_F(Widgets, AHintsPlateFitsItsTextAndALongOneKeepsClearOfTheCorners) {
    const auto plateOf = [&](std::string_view text, float opacity = 1) {
        Canvas canvas;
        canvas.begin({960, 720});
        drawHint(canvas, ui, text, {.opacity = opacity});
        const auto& items = canvas.canvasList().items;
        return items.empty() ? Rect{} : std::get<detail::CanvasList::Panel>(items.front().what).area;
    };
    EXPECT_NEAR(plateOf("Jump").size().x, 30 * ui.font().width("Jump") + 60, 0.01f);
    EXPECT_EQ(plateOf("Jump").at(anchors::bottom), (Vec2{480, 696}));
    EXPECT_EQ(plateOf(std::string(200, 'W')).size().x, 660);
    EXPECT_TRUE(plateOf("Jump", 0).empty());
}

TEST(Sprites, TheCellsOfASheetAreCountedRowByRow) {
    EXPECT_EQ(sheetCell(5, {4, 2}).min, (Vec2{0.25f, 0.5f}));
    EXPECT_EQ(sheetCell(5, {4, 2}).max, (Vec2{0.5f, 1}));
}

} // namespace
} // namespace orrery::test

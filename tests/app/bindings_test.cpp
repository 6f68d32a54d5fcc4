#include <support/checks.hpp>

#include <orrery/app/detail/bindings.hpp>

namespace orrery::test {
namespace {

using Kind = DeviceEvent::Kind;

InputMap withPointers() {
    InputMap map = standardInputs();
    map.pointers = 2;
    map.pointerArea = {{0, 0}, {20, 10}};
    return map;
}

struct Binding : testing::Test {
    detail::Bindings bindings{withPointers()};

    void send(Kind kind, Key key = Key::none, std::int64_t source = 0, Vec2 position = Vec2{0}) {
        bindings.handle({.kind = kind, .key = key, .position = position, .source = source}, {200, 200});
    }

    void tap(Key key) {
        send(Kind::keyDown, key);
        send(Kind::keyUp, key);
    }

    void push(float value, std::int64_t pad) {
        bindings.handle({.kind = Kind::analogMoved, .analog = Analog::leftX, .value = value, .source = pad}, {1, 1});
    }

    /// Whether the primary button is held in each of the next ticks.
    std::string held(int ticks) {
        std::string marks;
        for (int i = 0; i < ticks; ++i) marks += bindings.nextInput().held(Action::primary) ? '#' : '.';
        return marks;
    }

    float x() { return bindings.nextInput().axis(Axis::x); }
};

TEST_F(Binding, TapsWithinOneTickAreSpreadOverTheNext) {
    tap(Key::space);
    tap(Key::space);
    EXPECT_EQ(held(5), "#.#..");
}

TEST_F(Binding, ASecondKeyPressesAgainAndReleasingItCancelsNothing) {
    send(Kind::keyDown, Key::space);
    EXPECT_EQ(held(2), "##");
    tap(Key::enter);
    EXPECT_EQ(held(4), ".###");
    send(Kind::keyUp, Key::space);
    EXPECT_EQ(held(1), ".");
}

TEST_F(Binding, KeysMakeAnAxisAndOppositesCancel) {
    send(Kind::keyDown, Key::a);
    EXPECT_EQ(x(), -1);
    send(Kind::keyDown, Key::d);
    EXPECT_EQ(x(), 0);
    send(Kind::keyUp, Key::a);
    EXPECT_EQ(x(), 1);
    send(Kind::keyUp, Key::d);
    tap(Key::left);
    EXPECT_EQ(x(), -1);
    EXPECT_EQ(x(), 0);
}

TEST_F(Binding, AStickHasADeadZoneAndARestingPadTakesNothingAway) {
    push(0.14f, 1);
    EXPECT_EQ(x(), 0);
    push(-0.575f, 1);
    push(0.02f, 2);
    EXPECT_NEAR(x(), -0.5, 0.005);
}

TEST_F(Binding, UnpluggingAPadReleasesAllOfItAndNothingElse) {
    send(Kind::keyDown, Key::padSouth, 0);
    send(Kind::keyDown, Key::leftShift);
    push(1, 0);
    EXPECT_EQ(held(1), "#");
    send(Kind::padRemoved, Key::none, 0);
    EXPECT_EQ(bindings.nextInput(), Input{}.hold(Action::secondary));
}

TEST_F(Binding, LosingTheFocusReleasesEverything) {
    for (const Key key : {Key::space, Key::w, Key::touch, Key::padEast}) send(Kind::keyDown, key);
    push(1, 0);
    bindings.nextInput();
    send(Kind::focusLost);
    const Input input = bindings.nextInput();
    EXPECT_EQ(input, Input{}.setPointer(0, input.pointer().position, false));
}

TEST_F(Binding, EachFingerIsAPointerAndAPressKeepsItsPlace) {
    send(Kind::keyDown, Key::touch, 71, {0, 150});
    send(Kind::pointerMoved, Key::touch, 71, {100, 100});
    send(Kind::keyDown, Key::touch, 72, {200, 50});
    send(Kind::keyUp, Key::touch, 72, {200, 50});

    const Input first = bindings.nextInput();
    EXPECT_EQ(first.pointer(0).position, (Vec2{0, 0}));
    EXPECT_EQ(first.pointer(1).position, (Vec2{20, 10}));
    EXPECT_TRUE(first.pointer(0).held && first.pointer(1).held);
    const Input second = bindings.nextInput();
    EXPECT_EQ(second.pointer(0).position, (Vec2{10, 5}));
    EXPECT_TRUE(second.pointer(0).held && !second.pointer(1).held);
}

TEST(MouseSteering, AllOfItsTravelArrivesHoweverSlowAndAFlickIsSpreadAndCapped) {
    detail::Bindings bindings{{.axes = {{.mouse = MouseAxis::x}, {.mouse = MouseAxis::y}}}};
    const auto total = [&](int moves, Vec2 travel) {
        Vec3 sum{0};
        for (int tick = 0; tick < moves + 20; ++tick) {
            if (tick < moves)
                bindings.handle({.kind = DeviceEvent::Kind::pointerMoved, .key = Key::mouseLeft, .travel = travel},
                                {100, 100});
            const Input input = bindings.nextInput();
            sum += Vec3{input.axis(0), input.axis(1), 0};
        }
        return sum;
    };
    EXPECT_TRUE(near(total(1, {42, 7}), {3, -0.5f, 0}, 0.01f));
    EXPECT_TRUE(near(total(1, {-5000, 0}), {-8, 0, 0}, 0.01f));
    bindings.setMouseSpeed({0.02f, -1});
    EXPECT_TRUE(near(total(700, {1, 1}), {1, 50, 0}, 0.01f));
}

} // namespace
} // namespace orrery::test

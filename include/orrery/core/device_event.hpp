/// Raw input and lifecycle events, as a platform reports them. Rules never see these: bindings turn them into `Input`.
#pragma once

#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <cstdint>

namespace orrery {

/// Anything that is either down or up. Keyboard keys are named by their place on a US layout, so `w`, `a`, `s` and
/// `d` are the same four keys on every keyboard.
enum class Key : std::uint8_t {
    // clang-format off
    none,
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    space, enter, escape, tab, backspace, left, right, up, down,
    del, home, end, pageUp, pageDown,
    minus, equals, leftBracket, rightBracket, backslash, semicolon, quote, comma, period, slash,
    leftShift, rightShift, leftControl, rightControl, leftAlt, rightAlt,
    mouseLeft, mouseMiddle, mouseRight,
    touch, ///< a finger anywhere on the screen
    padSouth, padEast, padWest, padNorth, padBack, padStart, padLeftShoulder, padRightShoulder,
    padLeftStick, padRightStick, padUp, padDown, padLeft, padRight,
    // clang-format on
};

/// As players and settings files call it: "Space", "Click", "Pad A".
std::string_view nameOf(Key key);
Result<Key> keyNamed(std::string_view name);

/// A gamepad's analogue controls. Sticks go from -1 to 1, right and up being positive; triggers go from 0 to 1.
enum class Analog : std::uint8_t { none, leftX, leftY, rightX, rightY, leftTrigger, rightTrigger };

/// What a player has in hand.
enum class Controller : std::uint8_t { keyboard, touch, gamepad };

constexpr Controller controllerOf(Key key) {
    if (key == Key::touch) return Controller::touch;
    return key >= Key::padSouth ? Controller::gamepad : Controller::keyboard;
}

struct DeviceEvent {
    enum class Kind : std::uint8_t {
        keyDown,         ///< `key` and `source`, and `position` for a mouse button or a finger. Never a repeat.
        keyUp,           ///< likewise
        pointerMoved,    ///< `position` and `source`; `key` is `touch` for a finger, and `mouseLeft` for the mouse
        analogMoved,     ///< `analog`, `value` and `source`
        wheelTurned,     ///< `value`, in notches away from the player
        typed,           ///< `character`, or U+0008 to erase one; only while the platform has been asked for text
        tilted,          ///< `skyward`; only while the platform has been asked for tilt
        padRemoved,      ///< `source`
        focusLost,       ///< no more input comes until the focus is back, releases included
        suspended,       ///< the app is in the background, and may make no GL call
        resumed,         ///< it is back
        contextReplaced, ///< there is a new GL context, and every object of the old one is gone
        quit,
    };

    Kind kind = Kind::quit;
    Key key = Key::none;
    Analog analog = Analog::none;
    float value = 0;
    Vec2 position{0};        ///< in pixels of the picture, from its top left, whatever the display's density
    std::int64_t source = 0; ///< tells pads apart, and fingers
    char32_t character = 0;
    Vec2 travel{0};  ///< of the mouse, in the desktop's points, with y down. It goes on where `position` meets an edge.
    Vec3 skyward{0}; ///< the way up, of any length: x is to the picture's right, y to its top, and z out of the glass
};

} // namespace orrery

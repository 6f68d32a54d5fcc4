#include <orrery/core/device_event.hpp>

#include <orrery/core/parse.hpp>

#include <array>

namespace orrery {
namespace {

// clang-format off
constexpr auto keyNames = std::to_array<std::string_view>({
    "None",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Space", "Enter", "Esc", "Tab", "Backspace", "Left", "Right", "Up", "Down",
    "Delete", "Home", "End", "Page Up", "Page Down",
    "Minus", "Equals", "Left Bracket", "Right Bracket", "Backslash", "Semicolon", "Quote", "Comma", "Period", "Slash",
    "Left Shift", "Right Shift", "Left Ctrl", "Right Ctrl", "Left Alt", "Right Alt",
    "Click", "Middle Click", "Right Click",
    "Tap",
    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Start", "Pad LB", "Pad RB",
    "Pad Left Stick", "Pad Right Stick", "Pad Up", "Pad Down", "Pad Left", "Pad Right",
});
// clang-format on
static_assert(keyNames.size() == static_cast<std::size_t>(Key::padRight) + 1);

} // namespace

std::string_view nameOf(Key key) {
    return keyNames[static_cast<std::size_t>(key)];
}

Result<Key> keyNamed(std::string_view name) {
    if (const std::optional<std::size_t> found = findName(name, keyNames)) return static_cast<Key>(*found);
    return fail("there is no key \"", name, "\"; did you mean ", nearestName(name, keyNames), "?");
}

} // namespace orrery

#include "factory.hpp"

#include <array>

namespace droid_runner {

using namespace orrery;

namespace {

/// The hall's colours. They stay cool and dim, so that warm crates, a green droid and red guards stand out.
struct Shift {
    std::uint32_t fog;
    std::uint32_t machines;
    std::uint32_t windows;
};

constexpr std::array<Shift, 5> shifts{{
    {0x1c5068, 0x5a94b4, 0x7fd0dc}, // morning
    {0x2c2868, 0x6c68c0, 0x9c88e8}, // dusk
    {0x182a5c, 0x5470c0, 0x5c94e8}, // night
    {0x222c48, 0x6074a4, 0x94a8d0}, // dawn
    {0x124a50, 0x48969a, 0x84dcc0}, // noon
}};

/// Calls `function(number, x)` for things that stand `spacing` apart, within `reach` of `centerX`.
template <class Function> void repeat(float centerX, float reach, float spacing, Function function) {
    const auto last = static_cast<int>(std::ceil((centerX + reach) / spacing));
    for (auto i = static_cast<int>(std::floor((centerX - reach) / spacing)); i <= last; ++i)
        function(i, static_cast<float>(i) * spacing);
}

void drawMachine(Frame& frame, int number, Vec3 at, const Look& look, float seconds) {
    const float time = seconds + static_cast<float>(number) * 1.7f;
    constexpr std::array kinds{0, 2, 1, 0, 1, 2, 0, 0, 2, 1, 2};
    switch (kinds[static_cast<std::size_t>(number + 1000) % kinds.size()]) {
    case 0: frame.draw("tank", {at - up * static_cast<float>((number & 1)) * 0.6f}, look); break;
    case 1:
        frame.draw("cabinet", {at}, look);
        frame.draw("gear", {at + Vec3{0.9f, 2.9f, -0.75f}, roll(time * 0.6f)}, look);
        frame.draw("gear", {at + Vec3{0.05f, 4.25f, -0.75f}, roll(-time * 0.9f), Vec3{0.66f}}, look);
        break;
    default: {
        const std::array<PartPose, 2> joints{{{"shoulder", {.rotation = roll(0.45f + 0.3f * exact::sin(time * 1.1f))}},
                                              {"elbow", {.rotation = roll(-1.9f + 0.45f * exact::sin(time * 1.7f))}}}};
        frame.draw("arm", {at}, {.tint = look.tint, .parts = joints, .shadows = false});
    }
    }
}

void drawHall(Frame& frame, const Shift& shift, float centerX, float reach, float seconds) {
    const Look look{.tint = rgb(shift.machines), .shadows = false};
    const Color daylight = rgb(shift.windows);

    // The further back a row stands, the more of it the camera sees.
    repeat(centerX, reach * 2.3f, 4, [&](int, float x) {
        frame.draw("wall", {{x, -3.7f, -11}}, look);
        frame.draw("beam", {{x - 0.9f, 6.5f, -10}, roll(0.3f), {6, 11, 1}}, {.tint = daylight.faded(0.2f)});
    });
    repeat(centerX, reach * 1.7f, 3.7f,
           [&](int number, float x) { drawMachine(frame, number, {x, -2.2f, -5.5f}, look, seconds); });
    repeat(centerX, reach * 1.3f, 4, [&](int, float x) {
        const Vec3 lamp{x, 4.2f, -1.8f};
        frame.draw("gantry", {lamp}, {.tint = mix(look.tint, white, 0.6f), .shadows = false});
        frame.draw("beam", {.position = lamp, .scale = {2.6f, 3.6f, 1}}, {.tint = daylight.faded(0.05f)});
        drawGlow(frame, lamp - forward * 0.3f, 1.2f, mix(daylight, white, 0.5f).faded(0.3f));
    });
}

} // namespace

void drawFactory(Frame& frame, const Level& level, int levelNumber, float centerX, float reach, float seconds) {
    const Shift& shift = shifts[static_cast<std::size_t>(std::max(levelNumber - 1, 0)) % shifts.size()];
    frame.light(Sun{.direction = {0.35f, -1, -0.62f}, .color = rgb(0xfff0d8) * 1.15f, .shadowDistance = 14});
    frame.light(Ambient{.above = mix(rgb(shift.machines), white, 0.4f) * 0.5f, .below = rgb(shift.fog) * 0.9f});
    frame.fog({.color = rgb(shift.fog), .startDistance = 11, .endDistance = 24});
    frame.background({.top = rgb(shift.windows) * 0.8f,
                      .bottom = mix(rgb(shift.windows), rgb(shift.fog), 1.6f)}); // seen through the windows

    frame.draw(
        Particles{.kind = Particles::Kind::field,
                  .count = 140,
                  .seconds = seconds,
                  .area = Box::around({centerX, 2, -2}, {3 * reach, 6, 7}),
                  .velocity = {0.1f, 0.05f, 0},
                  .scatter = 0.12f,
                  .look = {.size = {0.05f, 0.05f}, .color = {mix(rgb(shift.windows), white, 0.5f).faded(0.5f)}}});
    drawHall(frame, shift, centerX, reach, seconds);
    repeat(centerX, reach, 2, [&](int, float x) { frame.draw("deck", {right * x}); });
    repeat(centerX, reach, 1, [&](int column, float x) {
        for (int row = 0; row < tuning::levelHeight; ++row) {
            if (!level.crateAt(column, row)) continue;
            const float mirror = (column + row) % 2 == 0 ? 0 : pi / 2; // alternates the braces
            frame.draw("crate", {{x + 0.5f, static_cast<float>(row) + 0.5f, 0}, roll(mirror)});
        }
    });
}

} // namespace droid_runner

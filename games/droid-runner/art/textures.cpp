#include "art.hpp"

#include <orrery/core/hash.hpp>

#include <algorithm>

namespace droid_runner::art {

using namespace orrery;

namespace {

/// From 0 to 1, and the same all over each cell of a grid.
float noise(Vec2 point) {
    return static_cast<float>(hashOf(Int2{glm::floor(point)}, 0) % 256) / 255;
}

/// 0 on a whole number, rising to 1 at `width` from it.
float awayFromLine(float value, float width) {
    return glm::smoothstep(0.f, width, std::abs(value - std::round(value)));
}

} // namespace

Image crateTexture(int side) {
    return Image::of(Int2{side}, [](Vec2 point) {
        const float plank = point.y * 5;
        const float shade =
            0.8f + 0.25f * noise({0, plank}) + 0.1f * noise({point.x * 2 + std::floor(plank) * 0.37f, plank * 8});
        const Vec2 toEdge = 0.5f - glm::abs(point - 0.5f);
        const float underFrame = 0.55f + 0.45f * glm::smoothstep(0.08f, 0.22f, std::min(toEdge.x, toEdge.y));
        return rgb(0xc8702a) * (shade * underFrame * (0.35f + 0.65f * awayFromLine(plank, 0.1f)));
    });
}

Image deckTexture() {
    return Image::of({256, 256}, [](Vec2 point) {
        const Vec2 plate = point * 2.f;
        const float seam = std::min(awayFromLine(plate.x, 0.03f), awayFromLine(plate.y + 0.5f, 0.04f));
        const Vec2 cell = glm::fract(point * 16.f) - 0.5f;
        const float slant = (static_cast<int>(point.x * 16) + static_cast<int>(point.y * 16)) % 2 == 0 ? 1 : -1;
        const float tread =
            1 - glm::smoothstep(0.25f, 0.45f,
                                glm::length(Vec2{cell.x + cell.y * slant, (cell.x - cell.y * slant) * 2.5f}) * 0.7f);
        return rgb(0x74839a) *
               ((0.88f + 0.14f * noise({plate.x, plate.y + 0.5f}) + 0.22f * tread) * (0.35f + 0.65f * seam));
    });
}

Image glowTexture() {
    return Image::of({64, 64}, [](Vec2 point) {
        const float inside = std::max(1 - glm::length(point - 0.5f) * 2.05f, 0.f);
        return white.faded(inside * inside);
    });
}

} // namespace droid_runner::art

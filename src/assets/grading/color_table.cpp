// Makes colour tables from functions and from images, and looks colours up in them.
#include <orrery/assets/color_table.hpp>

#include <orrery/core/assert.hpp>
#include <orrery/core/exact.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// The step of red, green and blue that an entry of a cube is for.
glm::ivec3 cubeSteps(std::size_t entry, int side) {
    const auto i = static_cast<int>(entry);
    return {i % side, i / side % side, i / side / side};
}

template <class Function> ColorTable tableOfSteps(int side, Function entryAt) {
    ColorTable table;
    const auto edge = static_cast<std::size_t>(side);
    table.cube.entries.resize(edge * edge * edge);
    for (std::size_t i = 0; i < table.cube.entries.size(); ++i) table.cube.entries[i] = entryAt(cubeSteps(i, side));
    return table;
}

/// Where an input lies along a lattice's `count` entries: after which one, and how far towards the next.
std::pair<glm::ivec3, Vec3> placeInLattice(const ColorTable::Lattice& lattice, int count, Vec3 input) {
    Vec3 along = (input - lattice.domainMin) / (lattice.domainMax - lattice.domainMin);
    for (int i = 0; i < 3; ++i) along[i] = along[i] > 0 ? std::min(along[i], 1.f) * static_cast<float>(count - 1) : 0;
    const glm::ivec3 before = glm::min(glm::ivec3{along}, count - 2);
    return {before, along - Vec3{before}};
}

/// An S-curve through black, middle grey and white, of this slope at middle grey.
float withContrast(float encoded, float slope) {
    constexpr float grey = 0.4614f; // 18% of white, in sRGB
    if (encoded <= 0 || encoded >= 1) return encoded;
    return encoded < grey ? grey * exact::pow(encoded / grey, slope)
                          : 1 - (1 - grey) * exact::pow((1 - encoded) / (1 - grey), slope);
}

Vec3 withControls(const ColorControls& controls, Vec3 encoded) {
    constexpr Vec3 luminance{0.2126f, 0.7152f, 0.0722f}; // of Rec. 709
    constexpr float fullShift = 0.3f;                    // of a channel's light, where a control is at 1
    constexpr float minGamma = 0.01f;
    const Vec3 balance = 1.f + fullShift * Vec3{controls.temperature, -controls.tint, -controls.temperature};
    const Vec3 gains = balance / glm::dot(balance, luminance); // greys stay as bright as they were

    for (int i = 0; i < 3; ++i)
        encoded[i] =
            withContrast(linearToSrgb(std::clamp(srgbToLinear(encoded[i]) * gains[i], 0.f, 1.f)), controls.contrast);
    encoded = glm::mix(Vec3{glm::dot(encoded, luminance)}, encoded, controls.saturation);
    for (int i = 0; i < 3; ++i)
        encoded[i] = encoded[i] > 0 ? exact::pow(encoded[i], 1 / std::max(controls.gamma[i], minGamma)) : 0;
    return glm::clamp(glm::mix(controls.lift, controls.gain, encoded), 0.f, 1.f);
}

int cubeRootBelow(std::size_t count) {
    std::size_t side = 0;
    while ((side + 1) * (side + 1) * (side + 1) <= count) ++side;
    return static_cast<int>(side);
}

} // namespace

ColorTable ColorTable::of(FunctionRef<Color(Color)> grade, int side) {
    ORRERY_ASSERT(side >= 2 && side <= maxCubeSide, "ColorTable::of: the side is not from 2 to maxCubeSide");
    return tableOfSteps(side, [&](glm::ivec3 steps) {
        const Vec3 input = Vec3{steps} / static_cast<float>(side - 1);
        const Color graded = grade({srgbToLinear(input.r), srgbToLinear(input.g), srgbToLinear(input.b)});
        const auto encode = [](float light) { return light > 0 ? linearToSrgb(std::min(light, 1.f)) : 0; };
        return Vec3{encode(graded.r), encode(graded.g), encode(graded.b)};
    });
}

ColorTable ColorTable::of(const ColorControls& controls) {
    constexpr int side = 33;
    return tableOfSteps(side, [&](glm::ivec3 steps) { return withControls(controls, Vec3{steps} / (side - 1.f)); });
}

Result<ColorTable> ColorTable::fromStrip(const Image& image, std::string_view name) {
    const Int2 size = image.size();
    const int side = cubeRootBelow(image.pixels().size());
    if (side < 2 || side * side * side != size.x * size.y || size.x % side != 0 || size.y % side != 0)
        return fail(name, ": it is ", size.x, "x", size.y,
                    ", but a colour table has N slices of N by N pixels, such as 256x16, 1024x32 or 512x512");
    if (side > maxCubeSide) return fail(name, ": it has ", side, " slices, but the limit is ", maxCubeSide);

    const int last = side - 1;
    const int columns = size.x / side;
    const auto entryAt = [&](glm::ivec3 steps) {
        const Pixel pixel = image.at(steps.b % columns * side + steps.r, steps.b / columns * side + steps.g);
        return Vec3{pixel.r, pixel.g, pixel.b} / 255.f;
    };

    // Unreal's strips have green growing downwards, and Unity's upwards. No grade inverts green alone.
    const float redRise = entryAt({last, last / 2, last / 2}).r - entryAt({0, last / 2, last / 2}).r;
    const float greenRise = entryAt({last / 2, last, last / 2}).g - entryAt({last / 2, 0, last / 2}).g;
    const bool upwards = redRise * greenRise < 0;
    return tableOfSteps(
        side, [&](glm::ivec3 steps) { return entryAt({steps.r, upwards ? last - steps.g : steps.g, steps.b}); });
}

Image ColorTable::toStrip(int side) const {
    ORRERY_ASSERT(side >= 2 && side * side <= Image::maxSide, "ColorTable::toStrip: no image has such a size");
    Image image{{side * side, side}};
    for (std::size_t i = 0; i < image.pixels().size(); ++i) {
        const glm::ivec3 steps = cubeSteps(i, side);
        const glm::u8vec3 bytes{glm::clamp(apply(Vec3{steps} / static_cast<float>(side - 1)), 0.f, 1.f) * 255.f + 0.5f};
        image.at(steps.b * side + steps.r, steps.g) = {bytes.r, bytes.g, bytes.b};
    }
    return image;
}

int ColorTable::cubeSide() const {
    const int side = cubeRootBelow(cube.entries.size());
    return side >= 2 ? side : 0;
}

Vec3 ColorTable::applyCurves(Vec3 encoded) const {
    if (curves.entries.size() < 2) return encoded;
    const auto [before, part] = placeInLattice(curves, static_cast<int>(curves.entries.size()), encoded);
    for (int i = 0; i < 3; ++i) {
        const auto entry = static_cast<std::size_t>(before[i]);
        encoded[i] = glm::mix(curves.entries[entry][i], curves.entries[entry + 1][i], part[i]);
    }
    return encoded;
}

Vec3 ColorTable::apply(Vec3 encoded) const {
    const int side = cubeSide();
    if (side == 0) return applyCurves(encoded);
    const auto [before, part] = placeInLattice(cube, side, applyCurves(encoded));
    Vec3 sum{0};
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const glm::ivec3 offset = cubeSteps(corner, 2);
        const glm::ivec3 steps = before + offset;
        const Vec3 weights = glm::mix(1.f - part, part, Vec3{offset});
        const int entry = (steps.b * side + steps.g) * side + steps.r;
        sum += cube.entries[static_cast<std::size_t>(entry)] * (weights.r * weights.g * weights.b);
    }
    return sum;
}

} // namespace orrery

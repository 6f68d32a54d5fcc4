// From a model as an artist left it to a closed solid.
#pragma once

#include "solid.hpp"

#include <orrery/assets/model.hpp>
#include <orrery/core/result.hpp>

#include <array>
#include <string>

namespace orrery::baking {

/// How far apart two points may be and still be one, as a fraction of the model's longest side. It is more than the
/// rounding of six decimal digits, which text formats have, and less than any gap that can be seen.
inline constexpr double weldFraction = 2e-5;

/// A model's triangles at rest, in its own space, joined wherever their corners meet.
struct Skin {
    struct Triangle {
        std::array<std::uint32_t, 3> points{};
        std::array<Vertex, 3> corners{};
        std::uint32_t surface = noIndex; ///< of the model; none for the rim of a wall that was given its thickness
        std::array<Vec4, 3> tangents{};
        std::array<Vec2, 3> secondUvs{};

        void flip();
    };

    std::vector<DVec3> points{};
    std::vector<Triangle> triangles{};
    double size = 0; ///< the longest side of its bounds
    bool hasTangents = false;
    bool hasSecondUvs = false;
};

/// What was wrong with a model, and where, for the user.
using Notes = std::vector<std::string>;

/// Welds the model, and turns over the triangles that face against their neighbours. If `thickness` is not zero, each
/// surface that is open becomes a wall of that thickness, behind its front.
Result<Skin> skinOf(const Model& model, double thickness, Notes& notes);

/// Removes the triangles that change its shape by less than `error`. Their corners are lost, so it cannot be drawn.
void simplify(Skin& skin, double error);

/// Closes the cracks and holes, and turns shells that are inside out. Faces refer to the skin's triangles.
Solid closedSolidOf(const Skin& skin, Notes& notes);

/// Such as "(0.25, 1, -3)".
std::string placeText(DVec3 point, double size);

} // namespace orrery::baking

// How much a simplified mesh differs from its source, as one length, so that a view can turn it into pixels.
//
// A quadric error cannot serve: it is a mean, and knows only positions, so a flat floor would lose its painted colours
// and a straight limb its elbow at no cost. As in Cignoni, Rocchini and Scopigno, "Metro: Measuring Error on Simplified
// Surfaces", 1998, points of the source are instead looked for on the result. Attributes are then compared, and each
// difference is turned into the distance that an outline would have to move to change the picture as much.
#pragma once

#include "edge_collapser.hpp"

namespace orrery::lods {

class Deviation {
public:
    /// The mesh must outlive it.
    explicit Deviation(const Mesh& mesh);

    /// Looks for every vertex of `source`, and the middle of every triangle, within `tolerance` on `result`. Returns
    /// nothing if all are there, and otherwise the vertices to keep: those of all that are not, or with `onlyWorst`,
    /// of the worst over each of the result's triangles.
    Indices check(std::span<const std::uint32_t> source, std::span<const std::uint32_t> result, float tolerance,
                  bool onlyWorst) const;

private:
    /// A point of a triangle.
    struct Sample {
        const std::uint32_t* corners;
        Vec3 weights;
    };

    float errorAt(const Sample& sample, Vec3 position, const std::uint32_t* triangle, float tolerance) const;
    float skinningError(const Sample& one, const Sample& other) const;
    float morphingError(const Sample& one, const Sample& other) const;
    float textureError(const Sample& source, const Sample& result, bool secondSet) const;
    template <class Attribute> static auto interpolated(const Sample& sample, Attribute attribute);

    const Mesh& mesh_;
    std::vector<float> levers_; ///< for each joint, about how far from its pivot the vertices that it moves are
};

} // namespace orrery::lods

#pragma once

#include <support/checks.hpp>

#include <orrery/collision/collision.hpp>
#include <orrery/core/random.hpp>

namespace orrery::test {

/// The cases of a property test: all of them in an optimised build, and a twentieth in a debug one.
constexpr int cases(int count) {
#ifdef NDEBUG
    return count;
#else
    return count / 20;
#endif
}

/// Spheres, boxes, oriented boxes, capsules and hulls, about a unit across and within a unit of the origin.
class RandomShapes {
public:
    explicit RandomShapes(std::uint64_t seed);

    Shape any();

    /// Sizes and places are halves, and turns are eighths, so that faces, edges and centres often coincide.
    Shape awkward();

    Quat rotation();

    Random random;

private:
    std::vector<Hull> hulls_;
};

Hull hullOf(const Box& box);

/// Squares of side 1 about the origin, each cut in two, with corners at `height(x, z)`.
TriangleMesh terrain(int side, FunctionRef<float(float, float)> height);

inline TriangleMesh floorMesh(int side) {
    return terrain(side, [](float, float) { return 0.f; });
}

inline Shape moved(const Shape& shape, Vec3 offset) {
    return transformed(shape, {offset});
}

} // namespace orrery::test

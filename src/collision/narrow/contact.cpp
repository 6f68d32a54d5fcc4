// Whether and where two shapes meet.
#include <orrery/collision/narrow_phase.hpp>

#include "manifold.hpp"
#include "pieces.hpp"

#include <algorithm>

namespace orrery {

using namespace collision;

bool overlaps(const Shape& a, const Shape& b) {
    bool found = false;
    eachPieces(a, 0, DVec3{0}, b, [&](const Pieces& pieces) {
        found = overlap(pieces.a, pieces.b);
        return found ? -1. : 1.;
    });
    return found;
}

bool mayContain(const Frustum& frustum, const Shape& shape) {
    const std::optional<Convex> convex = Convex::of(shape);
    if (!convex || convex->core == Convex::Core::plane) return frustum.mayContain(bounds(shape));
    return std::all_of(frustum.planes.begin(), frustum.planes.end(), [&](Vec4 plane) {
        const DVec3 inwards = Vec3{plane};
        return dot(convex->center, inwards) + convex->extent(inwards) + plane.w >= 0;
    });
}

Contact Contact::flipped() const {
    Contact other = *this;
    other.normal = -normal;
    for (std::uint32_t i = 0; i < pointCount; ++i) other.pointArray[i].position -= normal * pointArray[i].depth;
    return other;
}

std::optional<Contact> contact(const Shape& a, const Shape& b, float margin) {
    const auto eachOverlap = [&](const auto& found) {
        eachPieces(a, margin, DVec3{0}, b, [&](const Pieces& pieces) {
            const Separation apart = separation(pieces.a, pieces.b, 0);
            if (apart.gap < -toleranceOf(pieces.a, pieces.b)) found(pieces, apart);
            return 1.;
        });
    };

    std::optional<Pieces> deepest;
    Separation best;
    int overlapping = 0;
    eachOverlap([&](const Pieces& pieces, const Separation& apart) {
        ++overlapping;
        if (deepest && std::tie(best.gap, deepest->triangle) <= std::tie(apart.gap, pieces.triangle)) return;
        deepest = pieces;
        best = apart;
    });
    if (!deepest) return std::nullopt;

    Manifold manifold;
    const auto addPoints = [&](const Pieces& pieces, const Separation& apart) {
        if (dot(apart.normal, best.normal) < 0.9999) return;
        manifold.add(pieces.a, pieces.b, apart, 0);
        manifold.reduce(best.normal);
    };
    if (overlapping == 1) {
        addPoints(*deepest, best);
    } else {
        eachOverlap(addPoints);
    }

    Contact contact{.normal = best.normal, .depth = static_cast<float>(-best.gap), .triangle = deepest->triangle};
    for (const Manifold::Point& point : manifold.points())
        contact.pointArray[contact.pointCount++] = {point.position, static_cast<float>(point.depth)};
    return contact;
}

} // namespace orrery

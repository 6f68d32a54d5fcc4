#include "pieces.hpp"

#include "../shapes/mesh_geometry.hpp"

#include <orrery/core/assert.hpp>

namespace orrery::collision {
namespace {

using FoundTriangle = FunctionRef<double(const Convex&, std::uint32_t)>;

/// Searches in the mesh's own space, where its tree is. Returns the limit that it ended with.
double eachTriangle(const TriangleMesh& mesh, const Convex& shape, DVec3 motion, double limit, FoundTriangle found) {
    if (!isUsable(bounds(mesh))) return limit;
    const DMat3 toMesh = glm::inverse(DMat3{mesh.placement().axes});
    DVec3 min{-maxCoordinate};
    DVec3 max{maxCoordinate};
    if (shape.core != Convex::Core::plane) {
        min = max = toMesh * (shape.center - DVec3{mesh.placement().position});
        for (int axis = 0; axis < 3; ++axis) {
            const DVec3 direction = glm::transpose(toMesh)[axis];
            min[axis] -= shape.extent(-direction);
            max[axis] += shape.extent(direction);
        }
    }
    const TriangleMesh::Geometry& geometry = mesh.geometry();
    geometry.tree.eachOnPath({roundedOut(min, max), toMesh * motion}, roundedUp(limit), [&](std::uint32_t number) {
        limit = found(Convex::triangle(geometry.placed(number, mesh.placement())), number);
        return roundedUp(limit);
    });
    return limit;
}

} // namespace

void eachPieces(const Shape& a, double margin, DVec3 motion, const Shape& b, FunctionRef<double(const Pieces&)> found) {
    ORRERY_ASSERT(margin >= 0, "A collision margin cannot be negative");
    const auto* firstMesh = std::get_if<TriangleMesh>(&a);
    const auto* secondMesh = std::get_if<TriangleMesh>(&b);
    const std::optional<Convex> second = secondMesh != nullptr ? Convex::of(bounds(b)) : Convex::of(b);
    if (!second) return;

    const auto grown = [margin](Convex convex) {
        convex.radius += margin;
        return convex;
    };
    double limit = 1;
    const auto withSecond = [&](const Convex& piece, std::uint32_t number) {
        const Convex first = grown(piece);
        if (secondMesh == nullptr) return found({first, *second, number});
        return limit =
                   eachTriangle(*secondMesh, first, motion, limit, [&](const Convex& triangle, std::uint32_t other) {
                       return found({first, triangle, other});
                   });
    };
    if (firstMesh != nullptr) {
        eachTriangle(*firstMesh, grown(*second), -motion, 1, withSecond);
    } else if (const std::optional<Convex> first = Convex::of(a)) {
        withSecond(*first, 0);
    }
}

} // namespace orrery::collision

// Faces of any number of corners, by GEOS's constrained Delaunay triangulation. Its predicates are robust where corners
// are in line, and it keeps every corner, which a neighbouring face, a skin or a morph target may move.
#include "model_import.hpp"

#include "../geos.hpp"

#include <algorithm>
#include <map>

namespace orrery {
namespace {

using geos::doubledArea;

using FlatPoint = geos::Point;
using CornerTriple = std::array<std::size_t, 3>;

// 0.06 degrees; a corner that turns less may be a straight edge with rounding error.
constexpr double minTurnSine = 1e-3;
constexpr double areaTolerance = 1e-9; // how far the triangles' total area may differ from the face's, as a fraction

/// Projects the corners along the face's mean normal, found by Newell's method. A face with no area gives none.
std::vector<FlatPoint> projected(const Mesh& mesh, std::span<const std::uint32_t> corners) {
    const auto at = [&](std::size_t i) {
        return glm::dvec3{mesh.vertices[corners[i]].position} - glm::dvec3{mesh.vertices[corners[0]].position};
    };
    glm::dvec3 normal{0};
    for (std::size_t i = 2; i < corners.size(); ++i) normal += glm::cross(at(i - 1), at(i));
    if (glm::length(normal) == 0) return {};
    normal /= glm::length(normal);
    const glm::dvec3 aside = std::abs(normal.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0};
    const glm::dvec3 upward = glm::normalize(glm::cross(normal, aside));
    const glm::dvec3 across = glm::cross(upward, normal);
    std::vector<FlatPoint> points(corners.size());
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = {glm::dot(at(i), across), glm::dot(at(i), upward)};
    return points;
}

bool isConvexQuad(std::span<const FlatPoint> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto at = [&](std::size_t step) { return points[(i + step) % points.size()]; };
        const double sides = glm::distance(at(0), at(1)) * glm::distance(at(1), at(2));
        if (doubledArea(at(0), at(1), at(2)) <= minTurnSine * sides) return false;
    }
    return points.size() == 4;
}

/// The corners of each triangle, in either order. `ring` ends with its first point.
std::vector<geos::Triangle> delaunayOf(std::span<const FlatPoint> ring) {
    GEOSGeometry* outline = GEOSGeom_createLinearRing_r(geos::context(), geos::sequenceOf(ring));
    if (outline == nullptr) return {};
    const geos::Geometry polygon{GEOSGeom_createPolygon_r(geos::context(), outline, nullptr, 0)};
    return geos::delaunayOf(polygon.get());
}

/// Anticlockwise triangles that cover the polygon exactly once. Returns none if that is impossible, as for a
/// self-intersecting polygon.
std::vector<CornerTriple> trianglesOfOutline(std::span<const FlatPoint> points) {
    std::vector<CornerTriple> triangles;
    std::vector<FlatPoint> ring;
    std::map<std::pair<double, double>, std::size_t> cornerAt;
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t before = (i + points.size() - 1) % points.size();
        const std::size_t after = (i + 1) % points.size();
        area += doubledArea(points[0], points[i], points[after]);
        if (points[i] == points[before]) {
            triangles.push_back({before, i, after}); // flat, until a skin or a morph target parts the two
        } else {
            ring.push_back(points[i]);
            cornerAt.try_emplace({points[i].x, points[i].y}, i);
        }
    }
    if (ring.size() < 3) return {};
    ring.push_back(ring.front());

    double covered = 0;
    for (auto [a, b, c] : delaunayOf(ring)) {
        if (doubledArea(a, b, c) < 0) std::swap(b, c);
        covered += doubledArea(a, b, c);
        triangles.push_back({cornerAt[{a.x, a.y}], cornerAt[{b.x, b.y}], cornerAt[{c.x, c.y}]});
    }
    if (std::abs(covered - area) > areaTolerance * area) return {};
    return triangles;
}

} // namespace

void addFace(Conversion& conversion, Mesh& mesh, std::span<const std::uint32_t> corners) {
    if (corners.size() < 3) {
        conversion.leaveOut("faces of fewer than three corners");
        return;
    }
    const std::vector<FlatPoint> points = corners.size() > 3 ? projected(mesh, corners) : std::vector<FlatPoint>{};
    if (!points.empty() && !isConvexQuad(points)) {
        const std::vector<CornerTriple> triangles = trianglesOfOutline(points);
        for (const auto& [a, b, c] : triangles)
            mesh.indices.insert(mesh.indices.end(), {corners[a], corners[b], corners[c]});
        if (!triangles.empty()) return;
        // A twisted quad is drawn as two triangles by every program.
        if (corners.size() > 4)
            conversion.warn("a face of ", corners.size(), " corners crosses itself, so its triangles may overlap");
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {corners[0], corners[i - 1], corners[i]});
}

} // namespace orrery

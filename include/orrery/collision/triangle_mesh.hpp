#pragma once

#include <orrery/collision/placement.hpp>
#include <orrery/core/result.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <tuple>

namespace orrery {

/// Triangles for scenery, with a tree to find them by. Like a `Hull`, it shares its geometry with its copies.
///
/// It is a surface with two sides, and has no inside: a shape within a closed mesh does not overlap it.
class TriangleMesh {
public:
    static constexpr std::size_t maxTriangles = std::size_t{1} << 24;

    struct Geometry; ///< private to the library

    /// Three indices make a triangle. It fails where there is none, an index is out of range, or a vertex is not
    /// finite.
    static Result<TriangleMesh> of(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices);

    TriangleMesh transformed(const Transform& transform) const {
        return {geometry_, placement_.transformed(transform)};
    }

    std::uint32_t size() const;

    /// Its corners, placed. Triangles are numbered in the order that they were given.
    std::array<Vec3, 3> triangle(std::uint32_t number) const;

    const Geometry& geometry() const { return *geometry_; }
    const Placement& placement() const { return placement_; }

    std::tuple<const std::uint64_t&, const Placement&> fields() const;

    /// Equal where they share their geometry, and are in the same place.
    bool operator==(const TriangleMesh&) const = default;

private:
    TriangleMesh(std::shared_ptr<const Geometry> geometry, const Placement& placement)
        : geometry_(std::move(geometry)), placement_(placement) {}

    std::shared_ptr<const Geometry> geometry_;
    Placement placement_;
};

} // namespace orrery

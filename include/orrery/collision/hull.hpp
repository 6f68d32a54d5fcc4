#pragma once

#include <orrery/collision/placement.hpp>
#include <orrery/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

namespace orrery {

/// A convex solid with flat faces. Its geometry never changes and is shared by its copies, so copying one is cheap and
/// allocates nothing. It can be part of a game's state.
class Hull {
public:
    static constexpr std::size_t maxVertices = 256;

    struct Face {
        Vec3 normal{0}; ///< outwards
        float offset = 0;
        std::vector<std::uint8_t> corners{}; ///< in `vertices`, anticlockwise from outside
    };

    /// In the hull's own space.
    struct Geometry {
        std::vector<Vec3> vertices{};
        std::vector<Face> faces{};
        Vec3 center{0};   ///< a point inside
        float radius = 0; ///< from `center` to the farthest vertex
        std::uint64_t hash = 0;
    };

    /// The convex hull of the points. Where that has more than `mostVertices`, it is a simpler one, grown until it
    /// holds them all. It fails where a point is not finite, or all lie in one plane.
    static Result<Hull> around(std::span<const Vec3> points, std::size_t mostVertices = 64);

    Hull transformed(const Transform& transform) const { return {geometry_, placement_.transformed(transform)}; }

    const Geometry& geometry() const { return *geometry_; }
    const Placement& placement() const { return placement_; }

    auto fields() const { return std::tie(geometry_->hash, placement_); }

    /// Equal where they share their geometry, and are in the same place.
    bool operator==(const Hull&) const = default;

private:
    Hull(std::shared_ptr<const Geometry> geometry, const Placement& placement)
        : geometry_(std::move(geometry)), placement_(placement) {}

    std::shared_ptr<const Geometry> geometry_;
    Placement placement_;
};

} // namespace orrery

#pragma once

#include <orrery/core/bounds.hpp>
#include <orrery/world/world.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace orrery {

/// Up to a chunk's worth of spheres, an array for each coordinate, as vector instructions want them.
class SphereBlock {
public:
    static constexpr std::size_t capacity = Chunk::capacity;

    void set(std::size_t i, Vec3 center, float radius) {
        x_[i] = center.x;
        y_[i] = center.y;
        z_[i] = center.z;
        radius_[i] = radius;
    }

    /// The positions, rising, of those of the first `count` spheres that `frustum.mayContain`. Good until the next
    /// call.
    std::span<const std::uint16_t> cull(const Frustum& frustum, std::size_t count);

private:
    alignas(64) std::array<float, capacity> x_{};
    alignas(64) std::array<float, capacity> y_{};
    alignas(64) std::array<float, capacity> z_{};
    alignas(64) std::array<float, capacity> radius_{};
    alignas(64) std::array<float, capacity> margin_{};
    std::array<std::uint16_t, capacity> visible_{};
};

} // namespace orrery

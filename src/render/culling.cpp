#include "culling.hpp"

#include <xsimd/xsimd.hpp>

namespace orrery {

std::span<const std::uint16_t> SphereBlock::cull(const Frustum& frustum, std::size_t count) {
    using Lanes = xsimd::batch<float>;
    static_assert(capacity % Lanes::size == 0, "The last vector may reach past `count`, but not past the arrays");

    struct Plane {
        Lanes x, y, z, w;
    };
    std::array<Plane, 6> planes{};
    for (std::size_t p = 0; p < planes.size(); ++p) {
        const Vec4 plane = frustum.planes[p];
        planes[p] = {Lanes(plane.x), Lanes(plane.y), Lanes(plane.z), Lanes(plane.w)};
    }

    for (std::size_t i = 0; i < count; i += Lanes::size) {
        const Lanes x = Lanes::load_aligned(&x_[i]);
        const Lanes y = Lanes::load_aligned(&y_[i]);
        const Lanes z = Lanes::load_aligned(&z_[i]);
        const auto inside = [&](const Plane& plane) { return plane.x * x + plane.y * y + plane.z * z + plane.w; };
        Lanes least = inside(planes[0]);
        for (std::size_t p = 1; p < planes.size(); ++p) least = xsimd::min(least, inside(planes[p]));
        (least + Lanes::load_aligned(&radius_[i])).store_aligned(&margin_[i]);
    }

    // With no branch, since which spheres are visible is as good as random.
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        visible_[found] = static_cast<std::uint16_t>(i);
        found += margin_[i] >= 0 ? 1 : 0;
    }
    return {visible_.data(), found};
}

} // namespace orrery

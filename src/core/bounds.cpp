#include <orrery/core/bounds.hpp>

#include <algorithm>

namespace orrery {

// Arvo, "Transforming Axis-Aligned Bounding Boxes", Graphics Gems, 1990.
Box Box::transformed(const Mat4& matrix) const {
    if (empty()) return {};
    Box result{Vec3{matrix[3]}, Vec3{matrix[3]}};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 low = Vec3{matrix[axis]} * min[axis];
        const Vec3 high = Vec3{matrix[axis]} * max[axis];
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix", 2001.
Frustum Frustum::of(const Mat4& viewProjection) {
    const Mat4 rows = glm::transpose(viewProjection);
    Frustum frustum{{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] + rows[2],
                     rows[3] - rows[2]}};
    for (Vec4& plane : frustum.planes) {
        const float length = glm::length(Vec3{plane});
        plane = length > 0 ? plane / length : Vec4{0}; // a far plane too far for floats excludes nothing
    }
    return frustum;
}

bool Frustum::mayContain(Sphere sphere) const {
    return std::all_of(planes.begin(), planes.end(),
                       [&](Vec4 plane) { return glm::dot(Vec3{plane}, sphere.center) + plane.w >= -sphere.radius; });
}

bool Frustum::mayContain(const Box& box) const {
    return std::all_of(planes.begin(), planes.end(), [&](Vec4 plane) {
        const Vec3 innermost = glm::mix(box.min, box.max, glm::greaterThan(Vec3{plane}, Vec3{0}));
        return glm::dot(innermost, Vec3{plane}) >= -plane.w;
    });
}

} // namespace orrery

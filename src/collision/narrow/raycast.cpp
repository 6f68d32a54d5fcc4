#include <orrery/collision/narrow_phase.hpp>

#include "../shapes/convex.hpp"
#include "../shapes/mesh_geometry.hpp"

namespace orrery {

using namespace collision;

namespace {

struct Line {
    DVec3 origin;
    DVec3 direction;

    DVec3 at(double distance) const { return origin + direction * distance; }
};

/// Where a line enters a shape. Behind its origin, the ray has started inside the shape or past it.
struct Entry {
    double distance = endless;
    DVec3 normal{0}; ///< of any length
    std::uint32_t triangle = 0;
};

/// The stretch of a line that is behind each of a number of planes.
struct Stretch {
    Line line;
    Entry entry{-endless};
    double exit = endless;

    void clip(DVec3 normal, double offset) {
        const double height = dot(line.origin, normal) - offset;
        const double rising = dot(line.direction, normal);
        if (rising > 0) exit = std::min(exit, -height / rising);
        if (rising < 0 && -height / rising > entry.distance) entry = {-height / rising, normal};
        if (rising == 0 && height > 0) exit = -endless;
    }
};

/// About the origin. The direction may have any length. Going by the nearest point loses least to rounding.
Entry intoBall(const Line& line, double radius) {
    const double speed = squared(line.direction);
    if (speed == 0) return {};
    const double nearest = -dot(line.origin, line.direction) / speed;
    const double spare = radius * radius - squared(line.at(nearest));
    if (spare < 0) return {};
    const double distance = nearest - std::sqrt(spare / speed);
    return {distance, radius > 0 ? line.at(distance) : -line.direction};
}

Entry intoCapsule(const Line& line, DVec3 half, double radius) {
    const auto across = [&](DVec3 v) { return v - half * (dot(v, half) / squared(half)); };
    Entry entry = intoBall({across(line.origin), across(line.direction)}, radius);
    if (entry.distance != endless && std::abs(dot(line.at(entry.distance), half)) > squared(half)) entry = {};
    for (const DVec3 end : {half, -half}) {
        const Entry cap = intoBall({line.origin - end, line.direction}, radius);
        if (cap.distance < entry.distance) entry = cap;
    }
    return entry;
}

Entry intoConvex(Line line, const Convex& shape) {
    using Core = Convex::Core;
    line.origin -= shape.center;
    if (shape.core == Core::point) return intoBall(line, shape.radius);
    if (shape.core == Core::segment) return intoCapsule(line, shape.axes[0], shape.radius);

    const DMat3 toShape = shape.core == Core::plane ? DMat3{1} : glm::inverse(shape.axes);
    Stretch stretch{{toShape * line.origin, toShape * line.direction}};
    if (shape.core == Core::plane) {
        stretch.clip(shape.axes[0], 0);
    } else if (shape.core == Core::hull) {
        stretch.line.origin += shape.hull->center;
        for (const Hull::Face& face : shape.hull->faces) stretch.clip(face.normal, face.offset);
    } else {
        for (const int axis : {1, 0, 2}) {
            for (const double side : {1, -1}) stretch.clip(DMat3{side}[axis], shape.halfSize[axis]);
        }
    }
    if (stretch.entry.distance > stretch.exit) return {};
    return {stretch.entry.distance, stretch.entry.normal * toShape};
}

// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. Corners are first put in the plane across the
// ray, so two triangles agree exactly on which side of their shared edge it passes.
Entry intoMesh(const Line& line, const TriangleMesh& mesh, double limit) {
    if (!isUsable(bounds(mesh))) return {};
    const DMat3 toMesh = glm::inverse(DMat3{mesh.placement().axes});
    const DVec3 origin = toMesh * (line.origin - DVec3{mesh.placement().position});
    const DVec3 direction = toMesh * line.direction;
    const DVec3 across = perpendicularTo(directionOf(direction));
    const DMat3 alongRay{across, cross(directionOf(direction), across), direction / squared(direction)};

    Entry best;
    mesh.geometry().tree.eachOnPath(
        {roundedOut(origin, origin), direction}, roundedUp(limit), [&](std::uint32_t number) {
            const std::array<Vec3, 3>& corners = mesh.geometry().triangles[number];
            const DVec3 a = (DVec3{corners[0]} - origin) * alongRay;
            const DVec3 b = (DVec3{corners[1]} - origin) * alongRay;
            const DVec3 c = (DVec3{corners[2]} - origin) * alongRay;
            const DVec3 areas{cross(b, c).z, cross(c, a).z, cross(a, b).z};
            const double area = areas.x + areas.y + areas.z;
            if (area != 0 && largestOf(area > 0 ? -areas : areas) <= 0) {
                const double distance = dot(areas, {a.z, b.z, c.z}) / area;
                const DVec3 normal =
                    cross(DVec3{corners[1]} - DVec3{corners[0]}, DVec3{corners[2]} - DVec3{corners[0]});
                const double facing = dot(normal, direction);
                if (distance >= 0 && facing != 0 && std::tie(distance, number) < std::tie(best.distance, best.triangle))
                    best = {distance, (facing < 0 ? normal : -normal) * toMesh, number};
            }
            return roundedUp(std::min(limit, best.distance));
        });
    return best;
}

} // namespace

std::optional<RayHit> raycast(const Ray& ray, const Shape& shape) {
    if (!isUsable({ray.origin, ray.origin}) || !isUsable({ray.direction, ray.direction}) || ray.direction == Vec3{0})
        return std::nullopt;
    const Line line{ray.origin, directionOf(ray.direction)};
    const double limit = std::min(ray.maxDistance, maxCoordinate);

    Entry entry;
    if (const auto* mesh = std::get_if<TriangleMesh>(&shape)) entry = intoMesh(line, *mesh, limit);
    if (const std::optional<Convex> convex = Convex::of(shape)) entry = intoConvex(line, *convex);
    if (entry.distance >= 0 && entry.distance <= limit)
        return RayHit{static_cast<float>(entry.distance), directionOf(entry.normal), line.at(entry.distance),
                      entry.triangle};
    return std::nullopt;
}

} // namespace orrery

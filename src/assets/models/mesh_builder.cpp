#include <orrery/assets/mesh_builder.hpp>

#include <orrery/core/assert.hpp>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

using Profile = std::vector<MeshBuilder::ProfilePoint>;

/// Adds an arc to a profile. Angles are in quarter turns, from pointing away from the axis to pointing up.
void addArc(Profile& profile, Vec2 center, float radius, float from, float to, int steps) {
    for (int step = 0; step <= steps; ++step) {
        const float quarters = from + (to - from) * static_cast<float>(step) / static_cast<float>(steps);
        Vec2 normal = exact::onCircle(quarters * pi / 2);
        constexpr float poleTolerance = 1e-6f; // a cosine: cos(pi / 2) is not quite 0, and a pole must be one point
        if (std::abs(normal.x) < poleTolerance) normal.x = 0;
        profile.push_back({center + normal * radius, normal});
    }
}

/// Where the grid lines of a box's face lie along one axis.
std::vector<float> gridLines(float half, float bevel) {
    if (bevel <= 0) return {-half, half};
    return {-half, bevel - half, half - bevel, half};
}

} // namespace

MeshBuilder& MeshBuilder::at(Vec3 position, Quat rotation, Vec3 scale) {
    ORRERY_ASSERT(scale.x != 0 && scale.y != 0 && scale.z != 0, "MeshBuilder::at: a scale of zero leaves no normals");
    place_ = {position, rotation, scale};
    return *this;
}

MeshBuilder& MeshBuilder::color(Color color) {
    color_ = color;
    return *this;
}

MeshBuilder& MeshBuilder::segments(int aroundACircle) {
    ORRERY_ASSERT(aroundACircle >= 3, "MeshBuilder::segments: a circle needs at least 3");
    segments_ = aroundACircle;
    return *this;
}

std::uint32_t MeshBuilder::vertex(Vec3 position, Vec3 normal, Vec2 uv, Color color) {
    mesh_.vertices.push_back(
        {place_.apply(position), glm::normalize(place_.rotation * (normal / place_.scale)), uv, color * color_});
    return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
}

/// Drops a degenerate triangle, as at a pole, and reverses the winding under a mirroring transform.
void MeshBuilder::triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto at = [&](std::uint32_t index) { return mesh_.vertices[index].position; };
    if (at(a) == at(b) || at(b) == at(c) || at(c) == at(a)) return;
    if (place_.scale.x * place_.scale.y * place_.scale.z < 0) std::swap(b, c);
    mesh_.indices.insert(mesh_.indices.end(), {a, b, c});
}

/// Joins vertices that were added row by row, going right and then up as seen from the front.
void MeshBuilder::grid(std::uint32_t first, std::size_t columns, std::size_t rows) {
    const auto width = static_cast<std::uint32_t>(columns);
    for (std::uint32_t row = 0; row + 1 < rows; ++row) {
        for (std::uint32_t column = 0; column + 1 < width; ++column) {
            const std::uint32_t corner = first + row * width + column;
            triangle(corner, corner + 1, corner + width + 1);
            triangle(corner, corner + width + 1, corner + width);
        }
    }
}

MeshBuilder& MeshBuilder::quad(Vec2 size) {
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        vertex({(corner - 0.5f) * size, 0}, -forward, {corner.x, 1 - corner.y});
    }
    grid(first, 2, 2);
    return *this;
}

// Each face is a grid whose rim is pulled in onto the rounded surface, where it meets the rim of the next face.
MeshBuilder& MeshBuilder::box(Vec3 size, float bevel) {
    const Vec3 half = size / 2.f;
    bevel = std::min({bevel, half.x, half.y, half.z});
    const Vec3 inner = half - bevel;

    for (const Vec3 normal : {right, -right, up, -up, forward, -forward}) {
        const Vec3 top = normal.y == 0 ? up : forward * normal.y;
        const Vec3 across = glm::cross(top, normal);
        const Vec2 extent{glm::dot(half, glm::abs(across)), glm::dot(half, glm::abs(top))};
        const std::vector<float> columns = gridLines(extent.x, bevel);
        const std::vector<float> rows = gridLines(extent.y, bevel);

        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (const float y : rows) {
            for (const float x : columns) {
                const Vec3 sharp = normal * half + across * x + top * y;
                const Vec3 core = glm::clamp(sharp, -inner, inner);
                const Vec3 outwards = sharp != core ? glm::normalize(sharp - core) : normal;
                vertex(core + outwards * bevel, outwards, Vec2{x, -y} / extent * 0.5f + 0.5f);
            }
        }
        grid(first, columns.size(), rows.size());
    }
    return *this;
}

MeshBuilder& MeshBuilder::cylinder(float radius, float height, float bevel) {
    const float half = height / 2;
    bevel = std::min({bevel, radius, half});
    Profile profile{{{0, -half}, {0, -1}}};
    addArc(profile, {radius - bevel, bevel - half}, bevel, -1, 0, 1);
    addArc(profile, {radius - bevel, half - bevel}, bevel, 0, 1, 1);
    profile.push_back({{0, half}, {0, 1}});
    return lathe(profile);
}

MeshBuilder& MeshBuilder::cone(float bottomRadius, float topRadius, float height) {
    const float half = height / 2;
    const Vec2 side = glm::normalize(Vec2{height, bottomRadius - topRadius});
    return lathe(Profile{{{0, -half}, {0, -1}},
                         {{bottomRadius, -half}, {0, -1}},
                         {{bottomRadius, -half}, side},
                         {{topRadius, half}, side},
                         {{topRadius, half}, {0, 1}},
                         {{0, half}, {0, 1}}});
}

MeshBuilder& MeshBuilder::sphere(float radius) {
    Profile profile;
    addArc(profile, {0, 0}, radius, -1, 1, (segments_ + 3) / 4 * 2);
    return lathe(profile);
}

MeshBuilder& MeshBuilder::dome(float radius) {
    Profile profile{{{0, 0}, {0, -1}}, {{radius, 0}, {0, -1}}};
    addArc(profile, {0, 0}, radius, 0, 1, (segments_ + 3) / 4);
    return lathe(profile);
}

MeshBuilder& MeshBuilder::capsule(float radius, float height) {
    const float straight = std::max(height / 2 - radius, 0.f);
    Profile profile;
    addArc(profile, {0, -straight}, radius, -1, 0, (segments_ + 3) / 4);
    addArc(profile, {0, straight}, radius, 0, 1, (segments_ + 3) / 4);
    return lathe(profile);
}

MeshBuilder& MeshBuilder::torus(float radius, float tubeRadius) {
    Profile profile;
    addArc(profile, {radius, 0}, tubeRadius, -2, 2, std::max(segments_ / 12, 1) * 4);
    return lathe(profile);
}

MeshBuilder& MeshBuilder::lathe(std::span<const ProfilePoint> profile) {
    ORRERY_ASSERT(profile.size() >= 2, "MeshBuilder::lathe: a profile needs two points");
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    const auto turn = static_cast<float>(segments_);
    for (std::size_t row = 0; row < profile.size(); ++row) {
        const auto [position, normal] = profile[row];
        const float v = 1 - static_cast<float>(row) / static_cast<float>(profile.size() - 1);
        for (int column = 0; column <= segments_; ++column) {
            const Vec2 around = exact::onCircle(2 * pi * static_cast<float>(column % segments_) / turn);
            const Vec3 outwards{around.y, 0, around.x};
            vertex(outwards * position.x + up * position.y, outwards * normal.x + up * normal.y,
                   {static_cast<float>(column) / turn, v});
        }
    }
    grid(first, static_cast<std::size_t>(segments_) + 1, profile.size());
    return *this;
}

MeshBuilder& MeshBuilder::prism(std::span<const Vec2> outline, float depth) {
    ORRERY_ASSERT(outline.size() >= 3, "MeshBuilder::prism: an outline needs three points");
    for (const float side : {1.f, -1.f}) {
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (const Vec2 point : outline) vertex({point, side * depth / 2}, {0, 0, side}, {point.x, -point.y});
        for (std::uint32_t i = 1; i + 1 < outline.size(); ++i) {
            triangle(first, first + (side > 0 ? i : i + 1), first + (side > 0 ? i + 1 : i));
        }
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[(i + 1) % outline.size()];
        if (from == to) continue;
        const Vec3 normal{to.y - from.y, from.x - to.x, 0};
        const std::uint32_t first = vertex({from, -depth / 2}, normal, {0, 1});
        vertex({to, -depth / 2}, normal, {1, 1});
        vertex({from, depth / 2}, normal, {0, 0});
        vertex({to, depth / 2}, normal, {1, 0});
        grid(first, 2, 2);
    }
    return *this;
}

MeshBuilder& MeshBuilder::sheet(Int2 cells, FunctionRef<Vec3(float, float)> point) {
    ORRERY_ASSERT(cells.x >= 1 && cells.y >= 1, "MeshBuilder::sheet: it needs a cell each way");
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            const Vec2 at = Vec2{column, row} / Vec2{cells};
            // The normal is sampled a little way in from the edges, where a sheet may collapse to a point.
            constexpr float stepInCells = 0.1f; // for the finite differences
            const Vec2 step = stepInCells / Vec2{cells};
            const Vec2 in = glm::clamp(at, step, 1.f - step);
            const Vec3 normal = glm::cross(point(in.x + step.x, in.y) - point(in.x - step.x, in.y),
                                           point(in.x, in.y + step.y) - point(in.x, in.y - step.y));
            vertex(point(at.x, at.y), normal != Vec3{0} ? normal / largest(glm::abs(normal)) : up, {at.x, 1 - at.y});
        }
    }
    grid(first, static_cast<std::size_t>(cells.x) + 1, static_cast<std::size_t>(cells.y) + 1);
    return *this;
}

MeshBuilder& MeshBuilder::tube(int steps, Vec3 side, FunctionRef<Sphere(float)> path) {
    constexpr float tangentStep = 0.002f; // of the path's parameter, for a central difference well above rounding error
    return sheet({segments_, steps}, [&](float u, float v) {
        const Vec3 along = path(std::min(v + tangentStep, 1.f)).center - path(std::max(v - tangentStep, 0.f)).center;
        const Vec3 across = glm::normalize(glm::cross(along, side));
        const Vec2 round = exact::onCircle(2 * pi * u) * path(v).radius;
        return path(v).center + across * round.x + glm::normalize(glm::cross(along, across)) * round.y;
    });
}

MeshBuilder& MeshBuilder::add(const Mesh& mesh) {
    ORRERY_ASSERT(&mesh != &mesh_, "MeshBuilder::add: copy the builder's own mesh before adding it");
    if (mesh.topology != Mesh::Topology::triangles) return *this;
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const Vertex& v : mesh.vertices) vertex(v.position, v.normal, v.uv, v.color);
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        triangle(first + mesh.indices[i], first + mesh.indices[i + 1], first + mesh.indices[i + 2]);
    }
    return *this;
}

} // namespace orrery

// Writes a soft body to a mesh or to a pose.
#include "workspace.hpp"

#include <orrery/animation/skeleton.hpp>
#include <orrery/assets/mesh.hpp>

namespace orrery::physics {
namespace soft {
namespace {

constexpr std::uint32_t tubeSides = 8;

/// A ring of a tube. If it is `joined`, a band of triangles runs to it from the ring before.
void addRing(Mesh& mesh, Vec3 center, Vec3 tangent, Vec3 side, float radius, float v, bool joined) {
    const std::uint32_t first = countOf(mesh.vertices);
    for (std::uint32_t i = 0; i <= tubeSides; ++i) {
        const float u = static_cast<float>(i) / tubeSides;
        const Vec2 around = exact::onCircle(2 * pi * u);
        const Vec3 normal = side * around.x + cross(tangent, side) * around.y;
        mesh.vertices.push_back({center + normal * radius, normal, {u, v}});
        if (!joined || i == tubeSides) continue;
        const std::uint32_t here = first + i;
        const std::uint32_t before = here - tubeSides - 1;
        mesh.indices.insert(mesh.indices.end(), {before, before + 1, here, here, before + 1, here + 1});
    }
}

/// Each run of segments is a closed tube. Its rings are carried along by parallel transport, so that it does not twist.
void writeTubes(const SoftBody& body, const Fabric& fabric, Mesh& mesh, float blend) {
    const std::vector<Edge>& edges = fabric.edges;
    const float radius = body.material.radius;
    const auto directionOf = [&](const Edge& edge) {
        return unitOr(body.position(edge[1], blend) - body.position(edge[0], blend), up);
    };
    Vec3 side{0};
    const auto ring = [&](std::size_t corner, Vec3 tangent, float size, bool joined) {
        const Pattern::Vertex& vertex = fabric.pattern.vertices[fabric.pattern.corners[corner]];
        side = unitOr(side - tangent * dot(side, tangent), narrow::perpendicularTo(tangent));
        addRing(mesh, body.position(vertex.particle, blend), tangent, side, size, vertex.uv.y, joined);
    };
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Vec3 direction = directionOf(edges[i]);
        if (i == 0 || edges[i - 1][1] != edges[i][0]) {
            side =
                narrow::perpendicularTo(normalize(fabric.pattern.rest[edges[i][1]] - fabric.pattern.rest[edges[i][0]]));
            ring(2 * i, direction, 0, false);
            ring(2 * i, direction, radius, true);
        }
        const bool goesOn = i + 1 < edges.size() && edges[i + 1][0] == edges[i][1];
        ring(2 * i + 1, goesOn ? unitOr(direction + directionOf(edges[i + 1]), direction) : direction, radius, true);
        if (!goesOn) ring(2 * i + 1, direction, 0, true);
    }
}

void writeSurface(const SoftBody& body, const Fabric& fabric, Mesh& mesh, float blend) {
    const Pattern& pattern = fabric.pattern;
    for (const auto& [particle, normal, uv, color] : pattern.vertices)
        mesh.vertices.push_back({body.position(particle, blend), Vec3{0}, uv, {color.r, color.g, color.b, color.a}});
    mesh.indices.assign(pattern.corners.begin(), pattern.corners.end());
    for (std::size_t first = 0; first < pattern.corners.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return mesh.vertices[pattern.corners[first + i]].position; };
        const Vec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t i = 0; i < 3; ++i)
            mesh.vertices[fabric.smoothedWith[pattern.corners[first + i]]].normal += normal;
    }
    const std::uint32_t count = countOf(pattern.vertices);
    for (std::uint32_t vertex = 0; vertex < count; ++vertex)
        mesh.vertices[vertex].normal = unitOr(mesh.vertices[fabric.smoothedWith[vertex]].normal, up);
    if (fabric.openLength == 0) return;

    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        Vertex back = mesh.vertices[vertex];
        back.normal = -back.normal;
        mesh.vertices.push_back(back);
    }
    for (std::size_t left = pattern.corners.size(); left > 0; --left)
        mesh.indices.push_back(pattern.corners[left - 1] + count);
}

/// The shortest rotation from one direction to another.
Quat rotationBetween(Vec3 from, Vec3 to) {
    const Vec3 start = unitOr(from, up);
    const Vec3 halfway = unitOr(start + unitOr(to, start), narrow::perpendicularTo(start));
    return {dot(start, halfway), cross(start, halfway)};
}

} // namespace
} // namespace soft

void SoftBody::writeTo(Mesh& mesh, float blend) const {
    mesh.vertices.clear();
    mesh.indices.clear();
    mesh.influences.clear();
    mesh.morphs.clear();
    mesh.tangents.clear();
    mesh.secondUvs.clear();
    if (size() == 0) return;
    const soft::Fabric& fabric = *state_.fabric.pointer;
    (fabric.triangles.empty() ? soft::writeTubes : soft::writeSurface)(*this, fabric, mesh, blend);
}

/// Each joint turns so that its bone points as the segment does. One with several bones follows the last.
void SoftBody::writeTo(animation::Pose& pose, float blend) const {
    if (size() == 0 || !soft::isWhole(&pose)) return;
    const std::vector<soft::Pattern::Bone>& bones = state_.fabric.pointer->pattern.bones;
    if (bones.empty()) return;
    for (const auto& [first, second] : state_.fabric.pointer->edges) {
        const std::uint32_t joint = bones[first].joint;
        if (std::max(joint, bones[second].joint) >= pose.local.size()) continue;
        Transform place = pose.joint(joint);
        const Vec3 bone = pose.joint(bones[second].joint).apply(bones[second].offset) - place.position;
        const Vec3 swung =
            conjugate(state_.place.rotation) * (position(second, blend) - position(first, blend)) / state_.place.scale;
        place.rotation = normalize(soft::rotationBetween(bone, swung) * place.rotation);
        pose.placeJoint(joint, place);
    }
}

} // namespace orrery::physics

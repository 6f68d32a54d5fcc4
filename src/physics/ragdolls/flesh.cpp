#include "flesh.hpp"

#include "../narrow/geometry.hpp"
#include "../sanity.hpp"

#include <algorithm>

namespace orrery::physics::ragdolls {
namespace {

constexpr std::uint32_t noBone = UINT32_MAX;

std::optional<Solid> solidAround(std::span<const Vec3> points) {
    const Result<Hull> hull = Hull::around(points, Hull::maxVertices);
    const Result<Geometry> geometry = hull ? Geometry::of(*hull, Vec3{1}) : fail(hull.error());
    return geometry ? std::optional{geometry->solid()} : std::nullopt;
}

std::vector<Vec3> thickened(std::span<const Vec3> points, float thickness) {
    std::vector<Vec3> thick;
    for (const Vec3 point : points) {
        for (const Vec3 axis : {right, up, forward})
            thick.insert(thick.end(), {point + axis * (thickness / 2), point - axis * (thickness / 2)});
    }
    return extremePoints(thick, supportDirections());
}

Result<> checkMesh(const Mesh& mesh, const Model::Skin* skin) {
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= mesh.vertices.size(); }))
        return fail("has a triangle with a vertex that there is not");
    if (std::ranges::any_of(mesh.morphs, [&](const auto& morph) { return morph.size() != mesh.vertices.size(); }))
        return fail("has a morph target that does not match its vertices");
    if (skin == nullptr || mesh.influences.empty()) return {};
    const Vec4 count{static_cast<float>(skin->size())};
    const auto inSkin = [&](const Influence& influence) {
        return glm::all(glm::greaterThanEqual(influence.joints, Vec4{0})) &&
               glm::all(glm::lessThan(influence.joints, count));
    };
    if (mesh.influences.size() != mesh.vertices.size() || !std::ranges::all_of(mesh.influences, inSkin))
        return fail("has influences that do not match its vertices and its skin");
    return {};
}

Result<> checkMeshes(const Model& model) {
    for (const Model::Skin& skin : model.skins) {
        if (std::ranges::any_of(skin, [&](const Model::Joint& joint) { return joint.part >= model.parts.size(); }))
            return fail("a skin of the model has a joint that is not one of its parts");
    }
    for (const Model::Part& part : model.parts) {
        const Model::Skin* skin = part.skin && *part.skin < model.skins.size() ? &model.skins[*part.skin] : nullptr;
        if (part.skin && skin == nullptr) return fail("part '", part.name, "' has no such skin");
        for (const std::uint32_t surface : part.surfaces) {
            if (surface >= model.surfaces.size()) return fail("part '", part.name, "' has no such surface");
            const Result<> sound = checkMesh(model.surfaces[surface].mesh, skin);
            if (!sound) return fail("part '", part.name, "' ", sound.error().message);
        }
    }
    return {};
}

/// The bone of each part's rigid meshes. In a skinned model that is the joint above it, as the head is for a hat, and
/// what hangs from no joint is scenery.
std::vector<std::uint32_t> bonesOfRigidParts(const Model& model) {
    std::vector<std::uint32_t> bones(model.parts.size(), noBone);
    for (const Model::Skin& skin : model.skins) {
        for (const Model::Joint& joint : skin) bones[joint.part] = joint.part;
    }
    for (std::uint32_t part = 0; part < bones.size(); ++part) {
        const std::optional<std::uint32_t> parent = model.parts[part].parent;
        if (model.skins.empty()) bones[part] = part;
        if (bones[part] == noBone && parent) bones[part] = bones[*parent];
    }
    return bones;
}

/// The bone with the greatest weight on each vertex, in the order of `Model::merged`.
std::vector<std::uint32_t> bonesOfVertices(const Model& model) {
    const std::vector<std::uint32_t> rigidBones = bonesOfRigidParts(model);
    std::vector<std::uint32_t> bones;
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        const std::optional<std::uint32_t> skin = model.parts[part].skin;
        for (const std::uint32_t surface : model.parts[part].surfaces) {
            const Mesh& mesh = model.surfaces[surface].mesh;
            if (mesh.topology != Mesh::Topology::triangles) continue;
            if (!skin || mesh.influences.empty()) {
                bones.insert(bones.end(), mesh.vertices.size(), rigidBones[part]);
                continue;
            }
            for (const auto& [joints, weights] : mesh.influences) {
                int best = 0;
                for (int i = 1; i < 4; ++i) best = weights[i] > weights[best] ? i : best;
                bones.push_back(model.skins[*skin][static_cast<std::size_t>(joints[best])].part);
            }
        }
    }
    return bones;
}

} // namespace

const std::array<Vec3, directionCount>& supportDirections() {
    static const std::array<Vec3, directionCount> directions = [] {
        std::array<Vec3, directionCount> all{};
        std::size_t count = 0;
        for (int cell = 0; cell < 125; ++cell) {
            const Vec3 point{glm::ivec3{cell % 5, cell / 5 % 5, cell / 25} - 2};
            if (largest(glm::abs(point)) == 2) all[count++] = glm::normalize(point);
        }
        return all;
    }();
    return directions;
}

std::vector<Vec3> extremePoints(std::span<const Vec3> points, std::span<const Vec3> directions) {
    std::vector<Vec3> extremes;
    for (const Vec3 direction : directions) {
        const Vec3 best = std::ranges::max(points, {}, [&](Vec3 point) { return glm::dot(point, direction); });
        if (std::ranges::find(extremes, best) == extremes.end()) extremes.push_back(best);
    }
    return extremes;
}

Vec3 principalAxis(Mat3 covariance, Vec3 otherwise) {
    constexpr int squarings = 8; // the 256th power tells apart eigenvalues that differ by a few percent
    for (int i = 0; i < squarings; ++i) {
        const float trace = covariance[0][0] + covariance[1][1] + covariance[2][2];
        if (!(trace > 0)) return otherwise;
        covariance = covariance / trace * (covariance / trace);
    }
    int best = 0;
    for (int i = 1; i < 3; ++i) best = covariance[i][i] > covariance[best][best] ? i : best;
    return glm::normalize(covariance[best]);
}

Flesh Flesh::around(std::span<const Vec3> points, float thickness) {
    Flesh flesh{extremePoints(points, supportDirections())};
    std::optional<Solid> solid = solidAround(flesh.points);
    if (!solid || solid->volume < thickness * thickness * thickness / 8) {
        flesh.points = thickened(flesh.points, thickness);
        solid = solidAround(flesh.points);
    }
    const auto [volume, center, inertia] = solid.value_or(Solid{0, flesh.points[0]});
    flesh.volume = volume;
    flesh.center = center;
    flesh.axis = principalAxis(Mat3{(inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2} - inertia, up);

    const auto reachAlong = [&](Vec3 direction) {
        float reach = std::numeric_limits<float>::lowest();
        for (const Vec3 point : flesh.points) reach = std::max(reach, glm::dot(point, direction));
        return reach;
    };
    std::ranges::transform(supportDirections(), flesh.reach.begin(), reachAlong);
    flesh.length = reachAlong(flesh.axis) + reachAlong(-flesh.axis);
    return flesh;
}

float Flesh::distanceTo(Vec3 point) const {
    float distance = 0;
    for (std::size_t i = 0; i < directionCount; ++i)
        distance = std::max(distance, glm::dot(point, supportDirections()[i]) - reach[i]);
    return distance;
}

float Flesh::distanceTo(const Flesh& other) const {
    float distance = 0;
    for (std::size_t i = 0; i < directionCount; ++i)
        distance = std::max(distance, -other.reach[directionCount - 1 - i] - reach[i]);
    return distance;
}

Result<Anatomy> Anatomy::of(const Model& model) {
    constexpr float furthestVertex = 1e5f;
    constexpr float smallestModel = 1e-3f;
    if (const Result<> sound = checkMeshes(model); !sound) return fail(sound.error());
    const Mesh mesh = model.merged();
    const std::vector<std::uint32_t> bones = bonesOfVertices(model);

    Anatomy anatomy;
    std::vector<std::vector<Vec3>> points(model.parts.size());
    for (std::size_t vertex = 0; vertex < bones.size(); ++vertex) {
        if (bones[vertex] == noBone) continue;
        const Vec3 position = mesh.vertices[vertex].position;
        if (!isWithin(position, furthestVertex)) return fail("the model has a vertex that is NaN or beyond 1e5");
        points[bones[vertex]].push_back(position);
        anatomy.bounds.include(position);
    }
    if (anatomy.bounds.empty() || anatomy.size() < smallestModel)
        return fail("the model has no vertices that its joints move, or is under 0.001 across");

    // In a coarse mesh, a bone may have only the ring of vertices at one end. So each edge between two bones is shared.
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::uint32_t from = mesh.indices[corner];
        const std::uint32_t to = mesh.indices[corner % 3 == 2 ? corner - 2 : corner + 1];
        if (bones[from] == bones[to]) continue;
        const Vec3 middle = (mesh.vertices[from].position + mesh.vertices[to].position) / 2.f;
        for (const std::uint32_t end : {from, to}) points[bones[end]].push_back(middle);
    }
    for (const std::vector<Vec3>& own : points)
        anatomy.flesh.push_back(own.empty() ? Flesh{} : Flesh::around(own, anatomy.thickness()));
    return anatomy;
}

} // namespace orrery::physics::ragdolls

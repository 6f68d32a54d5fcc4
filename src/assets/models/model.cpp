#include <orrery/assets/model.hpp>

#include <orrery/assets/mesh_lods.hpp>
#include <orrery/core/assert.hpp>
#include <orrery/core/hash.hpp>

#include <numeric>
#include <utility>

namespace orrery {
namespace {

/// Transforms a vertex to model space, in the rest pose.
struct RestPlacer {
    const Model& model;
    const std::vector<Mat4> matrices = model.restMatrices();

    Mat4 matrixOf(std::size_t part, const Mesh& mesh, std::size_t vertex) const {
        const std::optional<std::uint32_t> skin = model.parts[part].skin;
        if (!skin || mesh.influences.empty()) return matrices[part];
        Mat4 sum{0};
        for (int i = 0; i < 4; ++i) {
            const Model::Joint& joint = model.skins[*skin][static_cast<std::size_t>(mesh.influences[vertex].joints[i])];
            sum += matrices[joint.part] * joint.meshToJoint * mesh.influences[vertex].weights[i];
        }
        return sum;
    }

    Vertex placed(std::size_t part, const Mesh& mesh, std::size_t number) const {
        Vertex vertex = mesh.vertices[number];
        const std::vector<float>& weights = model.parts[part].weights;
        for (std::size_t i = 0; i < std::min(weights.size(), mesh.morphs.size()); ++i)
            vertex.position += mesh.morphs[i][number].position * weights[i];

        // Normals are transformed by the cofactor matrix. Unlike the inverse transpose, it exists for a singular
        // matrix.
        const Mat4 matrix = matrixOf(part, mesh, number);
        const Mat3 axes{matrix};
        const Mat3 cofactors{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])};
        const Vec3 normal = cofactors * (glm::determinant(axes) < 0 ? -vertex.normal : vertex.normal);
        vertex.position = matrix * Vec4{vertex.position, 1};
        vertex.normal = glm::dot(normal, normal) > 0 ? glm::normalize(normal) : up;
        return vertex;
    }

    /// A tangent lies in the surface, so it is transformed as an edge is. A mirror reverses its bitangent.
    Vec4 placedTangent(std::size_t part, const Mesh& mesh, std::size_t number) const {
        const Mat3 axes{matrixOf(part, mesh, number)};
        const Vec4 own = mesh.tangents[number];
        const Vec3 tangent = axes * Vec3{own};
        return {glm::dot(tangent, tangent) > 0 ? glm::normalize(tangent) : right,
                glm::determinant(axes) < 0 ? -own.w : own.w};
    }

    void append(Mesh& all, std::size_t part, const Mesh& mesh) const {
        const auto first = static_cast<std::uint32_t>(all.vertices.size());
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            all.vertices.push_back(placed(part, mesh, i));
            all.secondUvs.push_back(mesh.hasSecondUvs() ? mesh.secondUvs[i] : mesh.vertices[i].uv);
            if (mesh.hasTangents()) all.tangents.push_back(placedTangent(part, mesh, i));
        }
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const bool mirrored = glm::determinant(matrixOf(part, mesh, mesh.indices[i])) < 0;
            for (const std::size_t corner : {0u, mirrored ? 2u : 1u, mirrored ? 1u : 2u})
                all.indices.push_back(first + mesh.indices[i + corner]);
        }
    }
};

template <class T> void spreadToCorners(std::vector<T>& values, std::span<const std::uint32_t> indices) {
    if (values.empty()) return;
    std::vector<T> corners;
    corners.reserve(indices.size());
    for (const std::uint32_t index : indices) corners.push_back(values[index]);
    values = std::move(corners);
}

Vec3 normalOf(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 across = glm::cross(b - a, c - a);
    return glm::dot(across, across) > 0 ? glm::normalize(across) : up;
}

} // namespace

Box Mesh::bounds() const {
    Box box;
    for (const Vertex& vertex : vertices) box.include(vertex.position);
    return box;
}

std::uint64_t Mesh::shapeHash() const {
    return hashOf(vertices, indices, influences.size(), morphs.size()) | 1;
}

std::span<const Mesh::Lod> detail::usableLods(const Mesh& mesh) {
    if (mesh.lods.empty() || mesh.topology != Mesh::Topology::triangles) return {};
    const std::uint64_t shape = mesh.shapeHash();
    for (const Mesh::Lod& level : mesh.lods) {
        if (level.madeFrom != 0 && level.madeFrom != shape) return {};
        for (const std::uint32_t index : level.indices) {
            if (index >= mesh.vertices.size()) return {};
        }
    }
    return mesh.lods;
}

std::vector<Vec3> Mesh::positions() const {
    std::vector<Vec3> points;
    points.reserve(vertices.size());
    for (const Vertex& vertex : vertices) points.push_back(vertex.position);
    return points;
}

void Mesh::shapeAsTube(std::span<const Transform> nodes, float radius, int sides) {
    ORRERY_ASSERT(sides >= 3, "Mesh::shapeAsTube: a tube needs three sides");
    const auto ring = static_cast<std::uint32_t>(sides + 1);
    vertices.resize(nodes.size() * ring);
    indices.clear();
    tangents.clear();
    secondUvs.clear();
    topology = Topology::triangles;
    for (std::uint32_t side = 0; side < ring; ++side) {
        const float u = static_cast<float>(side) / static_cast<float>(sides);
        const Vec2 round = exact::onCircle(2 * pi * glm::fract(u));
        const Vec3 outwards{round.y, round.x, 0};
        for (std::size_t node = 0; node < nodes.size(); ++node)
            vertices[node * ring + side] = {
                nodes[node].apply(outwards * radius), nodes[node].rotation * outwards, {u, node}};
    }
    for (std::uint32_t i = 0; i + ring < vertices.size(); ++i) {
        if ((i + 1) % ring != 0) indices.insert(indices.end(), {i, i + 1, i + ring + 1, i, i + ring + 1, i + ring});
    }
}

void Mesh::flatten() {
    if (topology != Topology::triangles) return;
    lods.clear();
    if (hasTangents()) spreadToCorners(tangents, indices);
    if (hasSecondUvs()) spreadToCorners(secondUvs, indices);
    spreadToCorners(vertices, indices);
    spreadToCorners(influences, indices);
    for (std::vector<Shift>& morph : morphs) spreadToCorners(morph, indices);
    std::iota(indices.begin(), indices.end(), 0u);

    for (std::size_t i = 0; i < vertices.size() / 3 * 3; ++i) {
        const std::size_t first = i / 3 * 3;
        vertices[i].normal =
            normalOf(vertices[first].position, vertices[first + 1].position, vertices[first + 2].position);
        for (std::vector<Shift>& morph : morphs) {
            const auto at = [&](std::size_t corner) { return vertices[corner].position + morph[corner].position; };
            morph[i].normal = normalOf(at(first), at(first + 1), at(first + 2)) - vertices[i].normal;
        }
    }
}

Model::MapImages Model::Surface::images() const {
    MapImages all = layerImages;
    all[MaterialMap::color] = image;
    all[MaterialMap::normal] = normalImage;
    all[MaterialMap::emissive] = emissiveImage;
    all[MaterialMap::metalRough] = metalRoughImage;
    return all;
}

void Model::Surface::setImages(const MapImages& all) {
    layerImages = all;
    image = std::exchange(layerImages[MaterialMap::color], {});
    normalImage = std::exchange(layerImages[MaterialMap::normal], {});
    emissiveImage = std::exchange(layerImages[MaterialMap::emissive], {});
    metalRoughImage = std::exchange(layerImages[MaterialMap::metalRough], {});
}

Model Model::of(Mesh mesh, const Material& material) {
    return {.parts = {{.surfaces = {0}}}, .surfaces = {{std::move(mesh), material}}};
}

std::uint32_t Model::addPart(Part part, std::vector<Surface> newSurfaces) {
    for (Surface& surface : newSurfaces) {
        part.surfaces.push_back(static_cast<std::uint32_t>(surfaces.size()));
        surfaces.push_back(std::move(surface));
    }
    parts.push_back(std::move(part));
    return static_cast<std::uint32_t>(parts.size() - 1);
}

std::vector<Mat4> Model::restMatrices() const {
    std::vector<Mat4> matrices;
    matrices.reserve(parts.size());
    for (const Part& part : parts) {
        ORRERY_ASSERT(!part.parent || *part.parent < matrices.size(), "A model's part must come after its parent");
        matrices.push_back(part.parent ? matrices[*part.parent] * part.transform.matrix() : part.transform.matrix());
    }
    return matrices;
}

Box Model::bounds() const {
    Box box;
    const RestPlacer placer{*this};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const std::uint32_t surface : parts[part].surfaces) {
            const Mesh& mesh = surfaces[surface].mesh;
            for (std::size_t i = 0; i < mesh.vertices.size(); ++i) box.include(placer.placed(part, mesh, i).position);
        }
    }
    return box;
}

Mesh Model::merged() const {
    Mesh all;
    bool hasSecondUvs = false;
    const RestPlacer placer{*this};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const std::uint32_t surface : parts[part].surfaces) {
            const Mesh& mesh = surfaces[surface].mesh;
            if (mesh.topology != Mesh::Topology::triangles) continue;
            placer.append(all, part, mesh);
            hasSecondUvs = hasSecondUvs || mesh.hasSecondUvs();
        }
    }
    if (!all.hasTangents()) all.tangents = std::vector<Vec4>{};
    if (!hasSecondUvs) all.secondUvs = std::vector<Vec2>{};
    return all;
}

std::size_t Model::triangles() const {
    std::size_t count = 0;
    for (const Part& part : parts) {
        for (const std::uint32_t surface : part.surfaces) count += surfaces[surface].mesh.triangles();
    }
    return count;
}

} // namespace orrery

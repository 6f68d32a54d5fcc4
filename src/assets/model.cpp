#include <orrery/assets/model.hpp>

#include <orrery/core/assert.hpp>

#include <numeric>

namespace orrery {
namespace {

void append(Mesh& all, const Mesh& mesh, const Mat4& matrix) {
    // The cofactors turn normals, and unlike an inverse they exist for a matrix that flattens.
    const Mat3 axes{matrix};
    const bool mirrored = glm::determinant(axes) < 0;
    const Mat3 cofactors{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])};

    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    for (Vertex vertex : mesh.vertices) {
        vertex.position = matrix * Vec4{vertex.position, 1};
        const Vec3 normal = cofactors * (mirrored ? -vertex.normal : vertex.normal);
        vertex.normal = glm::dot(normal, normal) > 0 ? glm::normalize(normal) : up;
        all.vertices.push_back(vertex);
    }
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        all.indices.insert(all.indices.end(),
                           {first + mesh.indices[i], first + mesh.indices[i + 1], first + mesh.indices[i + 2]});
        if (mirrored) std::swap(all.indices.back(), all.indices[all.indices.size() - 2]);
    }
}

} // namespace

Box Mesh::bounds() const {
    Box box;
    for (const Vertex& vertex : vertices) box.include(vertex.position);
    return box;
}

std::vector<Vec3> Mesh::positions() const {
    std::vector<Vec3> points;
    points.reserve(vertices.size());
    for (const Vertex& vertex : vertices) points.push_back(vertex.position);
    return points;
}

void Mesh::flatten() {
    std::vector<Vertex> corners;
    corners.reserve(indices.size());
    for (const std::uint32_t index : indices) corners.push_back(vertices[index]);
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
        const Vec3 origin = corners[i].position;
        const Vec3 across = glm::cross(corners[i + 1].position - origin, corners[i + 2].position - origin);
        const Vec3 normal = glm::dot(across, across) > 0 ? glm::normalize(across) : up;
        for (std::size_t corner = i; corner < i + 3; ++corner) corners[corner].normal = normal;
    }
    vertices = std::move(corners);
    std::iota(indices.begin(), indices.end(), 0u);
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
    const std::vector<Mat4> matrices = restMatrices();
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const std::uint32_t surface : parts[part].surfaces) {
            for (const Vertex& vertex : surfaces[surface].mesh.vertices)
                box.include(matrices[part] * Vec4{vertex.position, 1});
        }
    }
    return box;
}

Mesh Model::merged() const {
    Mesh all;
    const std::vector<Mat4> matrices = restMatrices();
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const std::uint32_t surface : parts[part].surfaces) append(all, surfaces[surface].mesh, matrices[part]);
    }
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

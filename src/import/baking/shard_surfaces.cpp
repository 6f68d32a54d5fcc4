// An outer face takes its normals, texture coordinates and colours from the triangle that it was cut from. An inner
// face is flat, and is textured by projection onto its own plane in the model's space, so both of its sides match.
#include "../models/model_import.hpp"
#include "face_triangles.hpp"
#include "shards.hpp"

#include <algorithm>
#include <map>

namespace orrery::baking {
namespace {

/// Adds its tangent and its second UV to the mesh, where the model has those.
Vertex outerVertex(Mesh& mesh, const Skin& skin, const Skin::Triangle& triangle, DVec3 point, DVec3 faceNormal) {
    const auto corner = [&](std::size_t i) { return skin.points[triangle.points[i % 3]]; };
    const DVec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    DVec3 normal{0};
    glm::dvec2 uv{0};
    glm::dvec4 color{0};
    DVec3 tangent{0};
    glm::dvec2 secondUv{0};
    for (std::size_t i = 0; i < 3; ++i) {
        const double weight =
            glm::dot(glm::cross(corner(i + 1) - point, corner(i + 2) - point), across) / glm::dot(across, across);
        const Vertex& source = triangle.corners[i];
        normal += DVec3{source.normal} * weight;
        uv += glm::dvec2{source.uv} * weight;
        color += glm::dvec4{source.color.r, source.color.g, source.color.b, source.color.a} * weight;
        tangent += DVec3{triangle.tangents[i]} * weight;
        secondUv += glm::dvec2{triangle.secondUvs[i]} * weight;
    }
    // The triangle may have been turned over since its normals were made.
    const Vec3 given = triangle.corners[0].normal + triangle.corners[1].normal + triangle.corners[2].normal;
    const bool turnedOver = glm::dot(DVec3{given}, faceNormal) < 0;
    if (turnedOver) normal = -normal;
    if (skin.hasTangents) mesh.tangents.emplace_back(Vec3{tangent}, triangle.tangents[0].w * (turnedOver ? -1.f : 1.f));
    if (skin.hasSecondUvs) mesh.secondUvs.emplace_back(secondUv);
    const Vec4 tint{color};
    return {point, glm::length(normal) > 0 ? glm::normalize(normal) : faceNormal, uv, {tint.r, tint.g, tint.b, tint.a}};
}

/// The image stands upright on a face that is not level.
Vertex innerVertex(DVec3 point, DVec3 normal, double repeatSize) {
    const DVec3 facing = normal[mainAxisOf(normal)] > 0 ? normal : -normal;
    const DVec3 across = glm::normalize(glm::cross(mainAxisOf(normal) == 1 ? DVec3{0, 0, -1} : DVec3{0, 1, 0}, facing));
    const DVec3 down = glm::cross(across, facing);
    return {point, normal, glm::dvec2{glm::dot(point, across), glm::dot(point, down)} / repeatSize};
}

template <class VertexAt>
void addTriangles(Mesh& mesh, const std::vector<SpaceTriangle>& triangles, VertexAt vertexAt) {
    for (const auto& [a, b, c] : triangles) {
        if (Vec3{a} == Vec3{b} || Vec3{b} == Vec3{c} || Vec3{c} == Vec3{a}) continue;
        for (const DVec3 point : {a, b, c}) {
            mesh.indices.push_back(countOf(mesh.vertices));
            mesh.vertices.push_back(vertexAt(point));
        }
    }
}

bool lookAlike(const Model::Surface& a, const Model::Surface& b) {
    return a.material == b.material && a.images() == b.images();
}

} // namespace

std::vector<Model::Surface> surfacesOf(const Solid& piece, const Skin& skin, const Model& model,
                                       const FractureSettings& settings) {
    std::vector<Model::Surface> surfaces;
    const auto meshLike = [&](const Model::Surface& source) -> Mesh& {
        const auto found =
            std::find_if(surfaces.begin(), surfaces.end(), [&](const auto& it) { return lookAlike(it, source); });
        if (found != surfaces.end()) return found->mesh;
        surfaces.push_back({{},
                            source.material,
                            source.image,
                            source.normalImage,
                            source.emissiveImage,
                            source.metalRoughImage,
                            source.layerImages,
                            source.variants});
        return surfaces.back().mesh;
    };
    Model::Surface inner{.material = settings.inner, .image = settings.innerImage};
    const auto addInner = [&](std::span<const Edge> edges, DVec3 normal) {
        addTriangles(inner.mesh, trianglesOf(piece, edges, normal),
                     [&](DVec3 point) { return innerVertex(point, normal, settings.innerSize); });
    };

    std::map<std::array<double, 4>, std::vector<Edge>> cuts; // by normal and cell; a piece may span two cells
    for (const Solid::Face& face : piece.faces) {
        const std::span<const Edge> edges = piece.edgesOf(face);
        const auto [kind, number] = face.origin;
        if (kind == Origin::Kind::cut) {
            std::vector<Edge>& all = cuts[{face.normal.x, face.normal.y, face.normal.z, static_cast<double>(number)}];
            all.insert(all.end(), edges.begin(), edges.end());
        } else if (kind == Origin::Kind::triangle && skin.triangles[number].surface != noIndex) {
            const Skin::Triangle& triangle = skin.triangles[number];
            Mesh& mesh = meshLike(model.surfaces[triangle.surface]);
            addTriangles(mesh, trianglesOf(piece, edges, face.normal),
                         [&](DVec3 point) { return outerVertex(mesh, skin, triangle, point, face.normal); });
        } else if (kind != Origin::Kind::hidden) {
            addInner(edges, face.normal);
        }
    }
    for (const auto& [key, edges] : cuts) addInner(edges, {key[0], key[1], key[2]});

    surfaces.push_back(std::move(inner));
    std::erase_if(surfaces, [](const Model::Surface& surface) { return surface.mesh.indices.empty(); });
    for (Model::Surface& surface : surfaces) optimize(surface.mesh, surface.material.blend == Blend::alpha);
    return surfaces;
}

} // namespace orrery::baking

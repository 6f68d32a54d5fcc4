// Smooth normals for a file that has none. A vertex's normal is the angle-weighted mean of the normals of the faces
// that meet there within the crease angle. Assimp has such a step, but it takes quadratic time.
#include "model_import.hpp"

#include <orrery/core/exact.hpp>

#include <meshoptimizer.h>

#include <algorithm>

namespace orrery {
namespace {

constexpr float creaseDegrees = 50; // sharper edges stay sharp
// On each side; bounds the work where very many faces meet, as at the tip of a cone.
constexpr std::size_t maxNeighbours = 64;

/// Gives vertices at the same position the same number, below `count`.
std::vector<unsigned> numberPlaces(const Mesh& mesh, std::size_t& count) {
    std::vector<Vec3> positions = mesh.positions();
    for (Vec3& position : positions) position += 0.f; // it compares bits, and this makes -0 into 0
    std::vector<unsigned> places(positions.size());
    count = meshopt_generateVertexRemap(places.data(), nullptr, positions.size(), positions.data(), positions.size(),
                                        sizeof(Vec3));
    return places;
}

/// The angle of a triangle at a corner. Weighting by it makes a normal independent of how the faces were triangulated.
float radiansAt(const Mesh& mesh, std::size_t corner) {
    const auto edge = [&](std::size_t step) {
        return mesh.vertices[corner / 3 * 3 + (corner + step) % 3].position - mesh.vertices[corner].position;
    };
    const float across = glm::length(glm::cross(edge(1), edge(2)));
    return across > 0 && std::isfinite(across) ? exact::atan2(across, glm::dot(edge(1), edge(2))) : 0;
}

} // namespace

bool isDirection(Vec3 normal) {
    const float length = glm::length(normal);
    constexpr float minNormalLength = 1e-6f; // files give six decimals, so a shorter normal has no direction
    return length > minNormalLength && std::isfinite(length);
}

void mendNormals(Mesh& mesh) {
    for (std::size_t i = 0; i < 3 * mesh.triangles(); ++i) {
        Vec3& normal = mesh.vertices[mesh.indices[i]].normal;
        const auto at = [&](std::size_t corner) { return mesh.vertices[mesh.indices[i / 3 * 3 + corner]].position; };
        if (!isDirection(normal)) normal = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
        if (!isDirection(normal)) normal = up;
    }
    for (Vertex& vertex : mesh.vertices)
        vertex.normal = isDirection(vertex.normal) ? glm::normalize(vertex.normal) : up;
}

void addSmoothNormals(Mesh& mesh) {
    mesh.flatten();
    struct Corner {
        std::size_t vertex = 0;
        Vec3 faceNormal{0};
        float radians = 0;
    };

    // A counting sort, by place.
    std::size_t count = 0;
    const std::vector<unsigned> places = numberPlaces(mesh, count);
    std::vector<std::size_t> starts(count + 1);
    for (const unsigned place : places) ++starts[place];
    for (std::size_t place = 0; place < count; ++place) starts[place + 1] += starts[place];
    std::vector<Corner> corners(places.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        corners[--starts[places[i]]] = {i, mesh.vertices[i].normal, radiansAt(mesh, i)};

    const float leastCosine = exact::cos(radians(creaseDegrees));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const unsigned place = places[corners[i].vertex];
        const std::size_t end = std::min(starts[place + 1], i + maxNeighbours);
        Vec3 sum{0};
        for (std::size_t other = i - std::min(i - starts[place], maxNeighbours); other < end; ++other) {
            const Corner& it = corners[other];
            if (glm::dot(it.faceNormal, corners[i].faceNormal) >= leastCosine) sum += it.faceNormal * it.radians;
        }
        mesh.vertices[corners[i].vertex].normal = glm::dot(sum, sum) > 0 ? glm::normalize(sum) : up;
    }
}

} // namespace orrery

// Normals for a file that has none. Assimp's own step takes time as the square of a mesh's size.
#include "model_import.hpp"

#include <orrery/core/exact.hpp>

#include <meshoptimizer.h>

#include <algorithm>

namespace orrery {
namespace {

constexpr float creaseDegrees = 50; // sharper edges stay sharp
constexpr std::size_t reach = 64;   // corners to either side, where very many meet, as at the tip of a cone

/// The same number for vertices at the same place, and below `count`.
std::vector<unsigned> numberPlaces(const Mesh& mesh, std::size_t& count) {
    std::vector<Vec3> positions = mesh.positions();
    for (Vec3& position : positions) position += 0.f; // it compares bits, and this makes -0 into 0
    std::vector<unsigned> places(positions.size());
    count = meshopt_generateVertexRemap(places.data(), nullptr, positions.size(), positions.data(), positions.size(),
                                        sizeof(Vec3));
    return places;
}

/// As a weight, this makes a normal the same however the faces round it were cut into triangles.
float radiansAt(const Mesh& mesh, std::size_t corner) {
    const auto edge = [&](std::size_t step) {
        return mesh.vertices[corner / 3 * 3 + (corner + step) % 3].position - mesh.vertices[corner].position;
    };
    const float across = glm::length(glm::cross(edge(1), edge(2)));
    return across > 0 && std::isfinite(across) ? exact::atan2(across, glm::dot(edge(1), edge(2))) : 0;
}

} // namespace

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
        const std::size_t end = std::min(starts[place + 1], i + reach);
        Vec3 sum{0};
        for (std::size_t other = i - std::min(i - starts[place], reach); other < end; ++other) {
            const Corner& it = corners[other];
            if (glm::dot(it.faceNormal, corners[i].faceNormal) >= leastCosine) sum += it.faceNormal * it.radians;
        }
        mesh.vertices[corners[i].vertex].normal = glm::dot(sum, sum) > 0 ? glm::normalize(sum) : up;
    }
}

} // namespace orrery

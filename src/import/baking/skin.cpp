#include "skin.hpp"

#include <orrery/import/bake.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <set>

namespace orrery::baking {
namespace {

/// Doubles hold the cube of any length between these, and floats hold a volume.
constexpr double minModelSize = 1e-6;
constexpr double maxModelCoordinate = 1e9;

/// Gives points that are within a distance of each other, along each axis, one index.
class Welder {
public:
    Welder(std::vector<DVec3>& points, DVec3 origin, double distance)
        : points_(points), origin_(origin), distance_(distance) {}

    std::uint32_t indexOf(DVec3 point) {
        const Cell low = cellOf(point - distance_);
        const Cell high = cellOf(point + distance_);
        for (int corner = 0; corner < 8; ++corner) {
            Cell cell = low;
            int moved = 0;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                if ((corner >> axis & 1) == 0 || high[axis] == low[axis]) continue;
                cell[axis] = high[axis];
                moved |= 1 << axis;
            }
            if (moved != corner) continue; // that cell has been searched
            for (auto [entry, end] = cells_.equal_range(cell); entry != end; ++entry) {
                if (Extent{point, point}.grown(distance_).contains({points_[entry->second], points_[entry->second]}))
                    return entry->second;
            }
        }
        points_.push_back(point);
        return cells_.emplace(cellOf(point), countOf(points_) - 1)->second;
    }

private:
    using Cell = std::array<int, 3>;

    Cell cellOf(DVec3 point) const {
        constexpr double cellWidth = 16; // in distances, so that most searches stay in one cell
        const glm::ivec3 cell{glm::floor((point - origin_) / (cellWidth * distance_))};
        return {cell.x, cell.y, cell.z};
    }

    std::vector<DVec3>& points_;
    DVec3 origin_;
    double distance_;
    std::multimap<Cell, std::uint32_t> cells_;
};

/// For each triangle of `Model::merged`, the surface that it is of.
std::vector<std::uint32_t> surfacesOfTriangles(const Model& model) {
    std::vector<std::uint32_t> surfaces;
    for (const Model::Part& part : model.parts) {
        for (const std::uint32_t surface : part.surfaces)
            surfaces.insert(surfaces.end(), model.surfaces[surface].mesh.triangles(), surface);
    }
    return surfaces;
}

/// Leaves out the triangles that welding collapses, and those that repeat another.
void weldTriangles(const Model& model, const Mesh& mesh, DVec3 origin, Skin& skin) {
    Welder welder{skin.points, origin, skin.size * weldFraction};
    std::vector<std::uint32_t> welded(mesh.vertices.size(), noIndex);
    std::set<std::array<std::uint32_t, 3>> seen;
    auto index = mesh.indices.begin();
    for (const std::uint32_t surface : surfacesOfTriangles(model)) {
        Skin::Triangle triangle{.surface = surface};
        for (std::size_t corner = 0; corner < 3; ++corner, ++index) {
            triangle.corners[corner] = mesh.vertices[*index];
            if (skin.hasTangents) triangle.tangents[corner] = mesh.tangents[*index];
            if (skin.hasSecondUvs) triangle.secondUvs[corner] = mesh.secondUvs[*index];
            if (welded[*index] == noIndex) welded[*index] = welder.indexOf(mesh.vertices[*index].position);
            triangle.points[corner] = welded[*index];
        }
        std::array key = triangle.points;
        std::rotate(key.begin(), std::min_element(key.begin(), key.end()), key.end());
        if (key[0] != key[1] && key[0] != key[2] && key[1] != key[2] && seen.insert(key).second)
            skin.triangles.push_back(triangle);
    }
}

/// The triangles on each edge, which is keyed by its lower point first.
class Adjacency {
public:
    explicit Adjacency(const Skin& skin) {
        for (std::uint32_t triangle = 0; triangle < skin.triangles.size(); ++triangle) {
            for (const Edge& edge : sidesOf(skin.triangles[triangle])) uses_.emplace_back(keyOf(edge), triangle);
        }
        std::sort(uses_.begin(), uses_.end());
    }

    static std::array<Edge, 3> sidesOf(const Skin::Triangle& triangle) {
        const auto [a, b, c] = triangle.points;
        return {{{a, b}, {b, c}, {c, a}}};
    }

    std::span<const std::pair<Edge, std::uint32_t>> usesOf(Edge edge) const {
        return {std::lower_bound(uses_.begin(), uses_.end(), std::pair{keyOf(edge), 0u}),
                std::upper_bound(uses_.begin(), uses_.end(), std::pair{keyOf(edge), noIndex})};
    }

private:
    static Edge keyOf(Edge edge) { return {std::min(edge.from, edge.to), std::max(edge.from, edge.to)}; }

    std::vector<std::pair<Edge, std::uint32_t>> uses_;
};

DVec3 areaOf(const Skin& skin, const Skin::Triangle& triangle) {
    const auto [a, b, c] = triangle.points;
    return glm::cross(skin.points[b] - skin.points[a], skin.points[c] - skin.points[a]) / 2.0;
}

/// Triangles that are joined by edges which no third triangle has.
struct Patch {
    std::vector<std::uint32_t> triangles{};
    bool isOpen = false;
};

/// Floods a patch from one triangle, and turns each of the others to agree with it.
Patch orientPatch(Skin& skin, const Adjacency& adjacency, std::uint32_t first, std::vector<bool>& reached,
                  std::vector<bool>& flipped) {
    Patch patch{{first}};
    reached[first] = true;
    for (std::size_t next = 0; next < patch.triangles.size(); ++next) {
        const std::uint32_t triangle = patch.triangles[next];
        for (const Edge& edge : Adjacency::sidesOf(skin.triangles[triangle])) {
            const auto uses = adjacency.usesOf(edge);
            patch.isOpen = patch.isOpen || uses.size() == 1;
            const std::uint32_t other = uses.front().second == triangle ? uses.back().second : uses.front().second;
            if (uses.size() != 2 || reached[other]) continue;
            reached[other] = true;
            patch.triangles.push_back(other);
            const std::array sides = Adjacency::sidesOf(skin.triangles[other]);
            flipped[other] = std::find(sides.begin(), sides.end(), edge) != sides.end();
            if (flipped[other]) skin.triangles[other].flip();
        }
    }
    return patch;
}

/// Each patch ends up facing the way that most of its area did.
std::vector<Patch> orient(Skin& skin, const Adjacency& adjacency, Notes& notes) {
    std::vector<Patch> patches;
    std::vector<bool> reached(skin.triangles.size());
    std::vector<bool> flipped(skin.triangles.size());
    for (std::uint32_t first = 0; first < skin.triangles.size(); ++first) {
        if (reached[first]) continue;
        const Patch& patch = patches.emplace_back(orientPatch(skin, adjacency, first, reached, flipped));
        double vote = 0;
        for (const std::uint32_t triangle : patch.triangles)
            vote += glm::length(areaOf(skin, skin.triangles[triangle])) * (flipped[triangle] ? -1 : 1);
        if (vote >= 0) continue;
        for (const std::uint32_t triangle : patch.triangles) {
            skin.triangles[triangle].flip();
            flipped[triangle].flip();
        }
    }
    if (const auto example = std::find(flipped.begin(), flipped.end(), true); example != flipped.end()) {
        const auto [a, b, c] = skin.triangles[static_cast<std::size_t>(example - flipped.begin())].points;
        notes.push_back(concat("turned over the triangles that faced against their neighbours: ",
                               std::count(flipped.begin(), flipped.end(), true), ", such as the one at ",
                               placeText((skin.points[a] + skin.points[b] + skin.points[c]) / 3.0, skin.size)));
    }
    return patches;
}

/// Adds a copy of the patch behind it, and a rim between the two.
void thicken(Skin& skin, const Adjacency& adjacency, const Patch& patch, double thickness) {
    std::map<std::uint32_t, DVec3> normals;
    for (const std::uint32_t triangle : patch.triangles) {
        const DVec3 area = areaOf(skin, skin.triangles[triangle]);
        if (glm::length(area) == 0) continue;
        const std::array points = skin.triangles[triangle].points;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            // Each face is weighted by its angle, so that how it was triangulated makes no difference.
            const auto side = [&](std::size_t step) {
                return glm::normalize(skin.points[points[(corner + step) % 3]] - skin.points[points[corner]]);
            };
            const auto cosine = static_cast<float>(std::clamp(glm::dot(side(1), side(2)), -1.0, 1.0));
            normals.try_emplace(points[corner], 0).first->second += glm::normalize(area) * double{exact::acos(cosine)};
        }
    }
    std::map<std::uint32_t, std::uint32_t> copies;
    const auto behind = [&](std::uint32_t point) {
        const auto [copy, isNew] = copies.try_emplace(point, countOf(skin.points));
        const DVec3 normal = normals.try_emplace(point, 0).first->second;
        if (isNew)
            skin.points.push_back(skin.points[point] -
                                  (glm::length(normal) > 0 ? glm::normalize(normal) : normal) * thickness);
        return copy->second;
    };
    for (const std::uint32_t triangle : patch.triangles) {
        Skin::Triangle back = skin.triangles[triangle];
        for (const auto [from, to] : Adjacency::sidesOf(back)) {
            if (adjacency.usesOf({from, to}).size() == 2) continue;
            skin.triangles.push_back({{to, from, behind(from)}});
            skin.triangles.push_back({{to, behind(from), behind(to)}});
        }
        for (std::uint32_t& point : back.points) point = behind(point);
        back.flip();
        skin.triangles.push_back(back);
    }
}

} // namespace

void Skin::Triangle::flip() {
    std::swap(points[1], points[2]);
    std::swap(corners[1], corners[2]);
    std::swap(tangents[1], tangents[2]);
    std::swap(secondUvs[1], secondUvs[2]);
}

std::string placeText(DVec3 point, double size) {
    double scale = 1e-6; // a power of ten that leaves about three digits of the model's size
    while (scale * size < 100) scale *= 10;
    const Vec3 rounded{glm::round(point * scale) / scale + 0.0};
    return concat("(", rounded.x, ", ", rounded.y, ", ", rounded.z, ")");
}

Result<Skin> skinOf(const Model& model, double thickness, Notes& notes) {
    if (model.triangles() == 0) return fail("it has no triangles");
    if (model.triangles() > maxBakedTriangles)
        return fail("its ", model.triangles(), " triangles are over the limit of ", maxBakedTriangles);
    const Mesh mesh = model.merged();
    Extent extent;
    for (const std::uint32_t index : mesh.indices) {
        const DVec3 point{mesh.vertices[index].position};
        if (!(glm::length(point) <= maxModelCoordinate))
            return fail("it has a vertex that is not within ", maxModelCoordinate, " of the origin");
        extent.include(point);
    }
    Skin skin{.size = extent.longestSide(), .hasTangents = mesh.hasTangents(), .hasSecondUvs = mesh.hasSecondUvs()};
    if (skin.size >= minModelSize) weldTriangles(model, mesh, extent.min, skin);
    if (skin.triangles.empty()) return fail("none of its triangles has any area");
    if (thickness > skin.size / 2)
        return fail("thickness is ", thickness, ", and the whole model is only ", static_cast<float>(skin.size),
                    " across");

    const Adjacency adjacency{skin};
    const std::size_t before = skin.triangles.size();
    for (const Patch& patch : orient(skin, adjacency, notes)) {
        if (thickness > 0 && patch.isOpen) thicken(skin, adjacency, patch, thickness);
    }
    if (thickness > 0 && skin.triangles.size() == before)
        notes.emplace_back("thickness changes nothing, since every surface is closed");
    return skin;
}

// Edge collapses by quadric error (Garland and Heckbert, 1997), which keep a closed surface closed.
void simplify(Skin& skin, double error) {
    std::vector<Vec3> positions;
    positions.reserve(skin.points.size());
    for (const DVec3 point : skin.points) positions.emplace_back(point - skin.points[0]);
    std::vector<std::uint32_t> indices;
    for (const Skin::Triangle& triangle : skin.triangles)
        indices.insert(indices.end(), triangle.points.begin(), triangle.points.end());

    constexpr std::size_t fewestIndices = 3 * std::size_t{200}; // fewer triangles than this cost little
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &positions[0].x, positions.size(),
                                    sizeof(Vec3), std::min(fewestIndices, indices.size()),
                                    static_cast<float>(error / skin.size), meshopt_SimplifyLockBorder, nullptr));
    skin.triangles.clear();
    for (std::size_t i = 0; i < indices.size(); i += 3)
        skin.triangles.push_back({{indices[i], indices[i + 1], indices[i + 2]}});
}

} // namespace orrery::baking

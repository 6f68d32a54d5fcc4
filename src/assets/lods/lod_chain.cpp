// Builds a chain of levels of detail. Each has twice the budget of error of the one before, which on a curved surface
// halves the triangles. A level is simplified, checked against its source, and simplified again with the vertices that
// were missed locked, until none is.
#include <orrery/assets/mesh_lods.hpp>

#include "deviation.hpp"
#include "triangle_tree.hpp"

#include <orrery/assets/model.hpp>

#include <algorithm>
#include <numeric>

namespace orrery {
namespace lods {
namespace {

constexpr float maxKeptShare = 0.7f;   // of the triangles of the level before; a level that saves less is not stored
constexpr float goodKeptShare = 0.55f; // a level that keeps more is tried again with no regard for seams
constexpr float quadricShare = 0.6f;   // of the budget, since a quadric error is a mean and the budget is a maximum
constexpr float coarsestError = 0.25f; // of the mesh's longest side, which is then two pixels or so
constexpr int maxRounds = 12;          // of locking, for one level
constexpr int sparingRounds = 8;       // the first of those, which lock only the worst vertices
constexpr float easingPerRound = 1.1f; // of the tolerance, so that a few stubborn vertices do not cost a whole level
constexpr float maxEasing = 1.5f;      // under the next level's budget, so that errors rise along the chain

// Leaves or chain links that are each under a pixel still add up to a picture, so the surface as a whole is kept.
constexpr float maxPrunedArea = 0.05f; // the share of the mesh that small separate parts may take with them
constexpr float minKeptArea = 0.75f;   // the share of the level before that a level must have

float areaOf(const Mesh& mesh, std::span<const std::uint32_t> indices) {
    double sum = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3)
        sum += glm::length(Corners::of(mesh, &indices[first]).across());
    return static_cast<float>(sum / 2);
}

/// For each vertex, the radius of the connected component that it is in.
std::vector<float> componentRadii(const Mesh& mesh, std::span<const std::uint32_t> indices) {
    const Indices pointOf = weldedPoints(mesh, indices, Seams::crossed);
    Indices parents(pointOf.size());
    std::iota(parents.begin(), parents.end(), 0u);
    const auto rootOf = [&](std::uint32_t vertex) {
        std::uint32_t point = pointOf[vertex];
        while (parents[point] != point) point = parents[point] = parents[parents[point]];
        return point;
    };
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t root = rootOf(indices[i - i % 3]);
        parents[rootOf(indices[i])] = root;
    }

    std::vector<Box> boxes(pointOf.size());
    for (const std::uint32_t vertex : indices) boxes[rootOf(vertex)].include(mesh.vertices[vertex].position);
    std::vector<float> radii(pointOf.size());
    for (const std::uint32_t vertex : indices) radii[vertex] = glm::length(boxes[rootOf(vertex)].size()) / 2;
    return radii;
}

class ChainBuilder {
public:
    explicit ChainBuilder(const Mesh& mesh)
        : mesh_(mesh),
          full_(mesh.indices.data(), 3 * mesh.triangles()),
          deviation_(mesh),
          radii_(componentRadii(mesh, full_)),
          area_(areaOf(mesh, full_)) {}

    std::vector<Mesh::Lod> build(float finest, float coarsest) {
        const float halving = EdgeCollapser{mesh_, full_, seams_}.simplify(coarsest, full_.size() / 6).quadricError;
        float budget = std::max(finest, std::min(halving / quadricShare, coarsest / 16));
        while (budget <= coarsest) {
            addLevel(budget);
            budget *= 2;
        }
        const std::uint64_t shape = mesh_.shapeHash();
        for (Mesh::Lod& level : levels_) level.madeFrom = shape;
        return std::move(levels_);
    }

private:
    /// Counted back from the coarsest so far, which is 1. Before the first comes the full mesh.
    std::span<const std::uint32_t> indicesBack(std::size_t steps) const {
        return steps <= levels_.size() ? levels_[levels_.size() - steps].indices : full_;
    }

    /// Of the triangles of the coarsest level so far. One that could not be made keeps them all.
    float keptShare(const Mesh::Lod& level) const {
        return level.indices.empty()
                   ? 1
                   : static_cast<float>(level.indices.size()) / static_cast<float>(indicesBack(1).size());
    }

    Indices withoutPartsUnder(float radius, std::span<const std::uint32_t> indices) const {
        Indices kept;
        kept.reserve(indices.size());
        for (const std::uint32_t vertex : indices) {
            if (radii_[vertex] > radius) kept.push_back(vertex);
        }
        return kept;
    }

    /// A level is made from the one two before it, and their errors add. That takes a few times the work of the first
    /// level in all, and overstates an error by about a third.
    void addLevel(float budget) {
        if (areaOf(mesh_, withoutPartsUnder(budget, full_)) >= (1 - maxPrunedArea) * area_) prunedRadius_ = budget;
        const Indices source = withoutPartsUnder(prunedRadius_, indicesBack(2));
        if (source.empty()) return;

        Mesh::Lod level = simplified(source, budget, seams_);
        if (seams_ == Seams::kept && keptShare(level) > goodKeptShare) {
            Mesh::Lod other = simplified(source, budget, Seams::crossed);
            if (keptShare(other) < keptShare(level)) {
                level = std::move(other);
                seams_ = Seams::crossed;
            }
        }
        if (level.indices.empty()) return;
        if (levels_.size() >= 2) level.error += levels_[levels_.size() - 2].error;
        levels_.push_back(std::move(level));
    }

    /// It has no indices if too few triangles can go.
    Mesh::Lod simplified(const Indices& source, float budget, Seams seams) const {
        EdgeCollapser collapser{mesh_, source, seams};
        Mesh::Lod level{budget};
        for (int round = 0; round < maxRounds; ++round) {
            level.indices = collapser.simplify(quadricShare * budget).indices;
            if (keptShare(level) > maxKeptShare) break;
            const Indices missed = deviation_.check(source, level.indices, level.error, round < sparingRounds);
            if (missed.empty())
                return areaOf(mesh_, level.indices) >= minKeptArea * areaOf(mesh_, indicesBack(1)) ? level
                                                                                                   : Mesh::Lod{};
            for (const std::uint32_t vertex : missed) collapser.lock(vertex);
            level.error = std::min(level.error * easingPerRound, maxEasing * budget);
        }
        return {};
    }

    const Mesh& mesh_;
    std::span<const std::uint32_t> full_;
    Deviation deviation_;
    std::vector<float> radii_;
    float area_;
    float prunedRadius_ = 0;
    Seams seams_ = Seams::kept; ///< until crossing them does better
    std::vector<Mesh::Lod> levels_;
};

bool canSimplify(const Mesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    constexpr float maxCoordinate = 1e9f; // an area is the root of a fourth power, which must fit a float
    const auto inRange = [&](const Vertex& vertex) { return glm::length(vertex.position) < maxCoordinate; };
    return std::ranges::all_of(mesh.vertices, inRange) &&
           std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < count; }) &&
           std::ranges::all_of(mesh.morphs, [&](const auto& morph) { return morph.size() == count; }) &&
           (mesh.influences.empty() || mesh.influences.size() == count);
}

} // namespace
} // namespace lods

std::vector<Mesh::Lod> generateLods(const Mesh& mesh, const LodSettings& settings) {
    if (mesh.triangles() == 0 || mesh.triangles() < settings.minTriangles || !lods::canSimplify(mesh)) return {};
    const float size = largest(mesh.bounds().size());
    constexpr float leastError = 1e-6f; // of the size: about what floats can tell apart
    const float finest = size * std::max(leastError, settings.finestError);
    if (!std::isnormal(finest)) return {};
    return lods::ChainBuilder{mesh}.build(finest, size * lods::coarsestError);
}

Model withLods(Model model, const LodSettings& settings) {
    for (Model::Surface& surface : model.surfaces) surface.mesh.lods = generateLods(surface.mesh, settings);
    return model;
}

} // namespace orrery

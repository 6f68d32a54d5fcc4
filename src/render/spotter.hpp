#pragma once

#include "catalog.hpp"
#include "culling.hpp"

#include <vector>

namespace orrery {

/// How a `Look` changes the reach of a model.
struct Stretch {
    float factor = 1;
    float extra = 0;

    float operator()(float reach) const { return reach * factor + extra; }
};

/// What is kept of a chunk from frame to frame. Each half is good for as long as its stamp is the chunk's.
struct ChunkMemory {
    Chunk::Stamp renderables;
    std::uint32_t catalogRevision = 0;
    float leastReach = 0; ///< of its models
    float greatestReach = 0;

    Chunk::Stamp transforms;
    SphereBlock* spheres = nullptr; ///< not touched until the chunk stands still
    Box centers;
    float greatestScale = 0;
};

/// Finds the entities of a world that a frustum holds, a few chunks at a time. It changes nothing but itself and those
/// chunks' memories, so each thread can have one.
///
/// The first test is quick and generous: it gives every entity the largest of the chunk's models, and lets an attached
/// one be anywhere that turning its ancestors could put it. What passes is tested exactly, and only then given a
/// matrix.
class Spotter {
public:
    static constexpr std::size_t maxChunks = 8;

    struct Search {
        const Catalog& catalog;
        const World& world;
        float blend;
        Frustum frustum;
        Stretch stretch;
        std::span<const std::uint32_t> hidden; ///< the sorted indices of entities to leave out
    };

    /// Replaces `sightings`, which come in the order of the chunks and their rows. Each chunk has transforms and
    /// renderables, and a memory.
    void search(const Search& search, std::span<const Chunk> chunks, std::span<ChunkMemory> memories);

    std::span<const Sighting> sightings() const { return {sightings_.data(), sighted_}; }
    std::size_t culled() const { return culled_; }

private:
    std::size_t findRoots(const Search& search, const Chunk& chunk, ChunkMemory& memory);
    std::size_t findAttached(const Search& search, const Chunk& chunk, float reach);
    void tether(const Search& search, std::span<const Entity> entities, float reach);
    void placeAttached(const Search& search, const Chunk& chunk, std::span<const std::uint16_t> rows);
    std::size_t keepVisible(const Search& search, std::size_t count);
    void addSightings(const Search& search, const Chunk& chunk, const Movement& movement, std::size_t count);

    SphereBlock spheres_{};
    RowList rows_{}; ///< those that have passed every test so far
    RowList kept_{};
    std::array<Transform, Chunk::capacity> placed_; ///< by row, where attached entities are in the world
    const VectorPath* path_ = &vectorPaths().back();
    std::vector<Sighting> sightings_ = std::vector<Sighting>(maxChunks * Chunk::capacity + VectorPath::maxLanes);
    std::size_t sighted_ = 0;
    std::size_t culled_ = 0;
};

} // namespace orrery

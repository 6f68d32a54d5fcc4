#include "spotter.hpp"

#include <orrery/core/detail/prefetch.hpp>

#include <algorithm>
#include <limits>

namespace orrery {
namespace {

Movement movementOf(const Chunk& chunk, float blend) {
    const Transform* now = chunk.column<Transform>().data();
    return {blend < 1 ? chunk.earlierTransforms().data() : now, now, blend};
}

void rememberReach(const Catalog& catalog, const Chunk& chunk, ChunkMemory& memory) {
    const Chunk::Stamp stamp = chunk.renderablesStamp();
    if (stamp && stamp == memory.renderables && catalog.revision() == memory.catalogRevision) return;
    memory.renderables = stamp;
    memory.catalogRevision = catalog.revision();
    memory.leastReach = std::numeric_limits<float>::max();
    memory.greatestReach = 0;
    for (const Renderable& renderable : chunk.column<Renderable>()) {
        const float reach = catalog.reach(renderable.model);
        memory.leastReach = std::min(memory.leastReach, reach);
        memory.greatestReach = std::max(memory.greatestReach, reach);
    }
}

void rememberBounds(std::size_t count, ChunkMemory& memory) {
    memory.centers = {};
    memory.greatestScale = 0;
    for (std::size_t i = 0; i < count; ++i) {
        memory.centers.include(memory.spheres->center(i));
        memory.greatestScale = std::max(memory.greatestScale, memory.spheres->radius[i]);
    }
}

Frustum widened(Frustum frustum, float margin) {
    for (Vec4& plane : frustum.planes) plane.w += margin;
    return frustum;
}

/// Where an entity can be, whichever way its ancestors are turned: within `length` of `root`.
struct Tether {
    Vec3 root{0};
    float length = 0;
    float scale = 1; ///< at least its largest in the world

    /// Of something that has the tether `inner` in this one's space.
    Tether operator*(const Tether& inner) const {
        constexpr float slack = 1.01f; // for rounding, and rotations that are not quite of length 1
        return {root, length + scale * (glm::length(inner.root) * slack + inner.length), scale * inner.scale};
    }
};

/// Within its parent.
Tether localTether(const World& world, Entity entity, float blend) {
    const auto* now = world.find<Transform>(entity);
    if (now == nullptr) return {};
    const Transform& earlier = world.earlierTransform(entity);
    return {now->position + (earlier.position - now->position) * (1 - blend), 0,
            std::max(largestScale(*now), largestScale(earlier))};
}

Tether worldTether(const World& world, Entity entity, float blend) {
    Tether tether;
    for (bool own = true; entity; entity = world.parent(entity), own = false) {
        const Tether local = localTether(world, entity, blend);
        tether = own ? local : local * tether;
    }
    return tether;
}

} // namespace

void Spotter::search(const Search& search, std::span<const Chunk> chunks, std::span<ChunkMemory> memories) {
    sighted_ = 0;
    culled_ = 0;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        const Chunk& chunk = chunks[i];
        rememberReach(search.catalog, chunk, memories[i]);
        const bool attached = !chunk.column<Attached>().empty();
        const std::size_t count = attached ? findAttached(search, chunk, search.stretch(memories[i].greatestReach))
                                           : findRoots(search, chunk, memories[i]);
        culled_ += chunk.entities().size() - count;
        addSightings(search, chunk,
                     attached ? Movement{placed_.data(), placed_.data(), 1} : movementOf(chunk, search.blend), count);
    }
}

/// Lists the visible ones in `rows_`, and counts them.
std::size_t Spotter::findRoots(const Search& search, const Chunk& chunk, ChunkMemory& memory) {
    const std::size_t size = chunk.entities().size();
    const float reach = search.stretch(memory.greatestReach);
    const Chunk::Stamp still = chunk.stamp();
    SphereBlock& spheres = still ? *memory.spheres : spheres_;
    if (!still || still != memory.transforms) {
        path_->bound(movementOf(chunk, search.blend), size, spheres);
        if (still) rememberBounds(size, memory);
        memory.transforms = still;
    }
    if (still && !widened(search.frustum, memory.greatestScale * reach).mayContain(memory.centers)) return 0;

    const std::size_t count = path_->cull(spheres, size, reach, search.frustum, rows_);
    if (memory.leastReach == memory.greatestReach) return count;

    const std::span renderables = chunk.column<Renderable>();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = rows_[i];
        spheres_.set(i, spheres.center(row),
                     spheres.radius[row] * search.stretch(search.catalog.reach(renderables[row].model)));
    }
    return keepVisible(search, count);
}

/// As `findRoots`, and fills those rows of `placed_`. `reach` is that of the largest model.
std::size_t Spotter::findAttached(const Search& search, const Chunk& chunk, float reach) {
    const std::span entities = chunk.entities();
    path_->bound(movementOf(chunk, search.blend), entities.size(), spheres_);
    tether(search, entities, reach);
    const std::size_t count = path_->cull(spheres_, entities.size(), 1, search.frustum, rows_);
    placeAttached(search, chunk, std::span{rows_}.first(count));

    const std::span renderables = chunk.column<Renderable>();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = rows_[i];
        spheres_.set(i, placed_[row].position,
                     largestScale(placed_[row]) * search.stretch(search.catalog.reach(renderables[row].model)));
    }
    return keepVisible(search, count);
}

/// Turns `spheres_` from each entity's position and scale within its parent, to all that it could reach in the world.
/// A row mostly follows its parent or a sibling, and then the hierarchy need not be walked.
void Spotter::tether(const Search& search, std::span<const Entity> entities, float reach) {
    Entity lastParent;
    Tether above;
    Tether own;
    for (std::size_t row = 0; row < entities.size(); ++row) {
        const Entity parent = search.world.parent(entities[row]);
        if (row > 0 && parent == entities[row - 1]) {
            above = own;
        } else if (parent != lastParent) {
            above = worldTether(search.world, parent, search.blend);
        }
        lastParent = parent;
        own = above * Tether{spheres_.center(row), 0, spheres_.radius[row]};
        spheres_.set(row, own.root, own.length + own.scale * reach);
    }
}

/// Gives these rows of `placed_` their `World::worldTransform`, with the same short cut as `tether`.
void Spotter::placeAttached(const Search& search, const Chunk& chunk, std::span<const std::uint16_t> rows) {
    const auto [earlier, now, blend] = movementOf(chunk, search.blend);
    for (const std::size_t row : rows) placed_[row] = earlier == now ? now[row] : mix(earlier[row], now[row], blend);

    const std::span entities = chunk.entities();
    Entity lastParent;
    Transform above;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Entity parent = search.world.parent(entities[rows[i]]);
        if (i > 0 && parent == entities[rows[i - 1]]) {
            above = placed_[rows[i - 1]];
        } else if (parent != lastParent) {
            above = search.world.worldTransform(parent, blend);
        }
        lastParent = parent;
        placed_[rows[i]] = above * placed_[rows[i]];
    }
}

/// Shortens `rows_`, given the exact sphere of each in `spheres_`.
std::size_t Spotter::keepVisible(const Search& search, std::size_t count) {
    const std::size_t kept = path_->cull(spheres_, count, 1, search.frustum, kept_);
    for (std::size_t i = 0; i < kept; ++i) rows_[i] = rows_[kept_[i]];
    return kept;
}

void Spotter::addSightings(const Search& search, const Chunk& chunk, const Movement& movement, std::size_t count) {
    const std::span entities = chunk.entities();
    const std::span renderables = chunk.column<Renderable>();
    std::size_t shown = 0;
    for (const std::uint16_t row : std::span{rows_}.first(count)) {
        if (!search.hidden.empty() &&
            std::binary_search(search.hidden.begin(), search.hidden.end(), entities[row].index))
            continue;
        rows_[shown++] = row;
        detail::prefetch(&movement.now[row].position);
        detail::prefetch(&movement.now[row].scale.z);
        detail::prefetch(&renderables[row]);
    }

    path_->place(movement, rows_, shown, &sightings_[sighted_]);
    for (std::size_t i = 0; i < shown; ++i) sightings_[sighted_++].renderable = renderables[rows_[i]];
}

} // namespace orrery

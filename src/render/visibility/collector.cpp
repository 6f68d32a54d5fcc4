#include "collector.hpp"

#include <orrery/core/detail/heap_sort.hpp>

#include <algorithm>
#include <limits>

namespace orrery {
namespace {

using detail::DrawList;

MatrixRows rowsOf(const Mat4& matrix) {
    const Mat4 rows = glm::transpose(matrix);
    return {rows[0], rows[1], rows[2]};
}

Mat4 matrixOf(const MatrixRows& rows) {
    return glm::transpose(Mat4{rows[0], rows[1], rows[2], {0, 0, 0, 1}});
}

/// Adds what a chunk holds. False where that is not settled, or depends on parents or layers, which no stamp covers.
bool hashChunk(const Chunk& chunk, Hasher& hasher) {
    const Chunk::Stamp stamp = chunk.stamp();
    hasher.add(stamp.timeline, reinterpret_cast<std::uintptr_t>(stamp.chunk), stamp.tick);
    return stamp && chunk.column<Attached>().empty() && chunk.column<RenderLayers>().empty();
}

} // namespace

Collector::Collector(Catalog& catalog, Workers* workers)
    : catalog_(catalog), workers_(workers), cullers_(1), poses_(catalog) {
    chunks_.reserve(64);
    sections_.reserve(64);
    for (QueueCache& cache : queueCaches_) cache.progress.reserve(64);
    hidden_.reserve(4096);
}

void Collector::beginFrame(const DrawList& list, bool instancing) {
    list_ = &list;
    instancing_ = instancing;
    poses_.beginFrame(list);
}

const DrawQueue& Collector::collect(const Viewpoint& viewpoint) {
    viewpoint_ = viewpoint;
    current_ = &queueCaches_[std::min(static_cast<std::size_t>(viewpoint.kind), queueCaches_.size() - 1)];

    listSections();
    makeChunkCaches();
    for (std::span rest = std::span{sections_}.subspan(resume()); !rest.empty();) {
        std::size_t count = 1;
        while (count < rest.size() && rest[count].draw == rest[0].draw) ++count;
        collectSections(rest.first(count));
        rest = rest.subspan(count);
    }
    poses_.beginTexels();
    for (std::span rest{list_->models}; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), SphereBlock::capacity);
        collectModels(rest.first(count));
        rest = rest.subspan(count);
    }
    current_->queue.sort(instancing_);
    return current_->queue;
}

Collector::Style Collector::styleOf(const StoredLook& look) {
    const bool posed = look.pose != 0;
    // A pose can put a part anywhere. Such a model is culled later, piece by piece.
    const RadiusScale radiusScale = posed ? RadiusScale{0, std::numeric_limits<float>::max()}
                                          : RadiusScale{largestScale(look.offset), glm::length(look.offset.position)};
    return {look, look.offset != Transform{}, posed, radiusScale};
}

/// Whether this kind of view draws such a look, whatever its layers.
bool Collector::includes(const StoredLook& look) const {
    if (viewpoint_.kind == Viewpoint::Kind::probe && !look.reflected) return false;
    return viewpoint_.kind == Viewpoint::Kind::shadowMap ? look.shadows && look.tint.a >= 1 : look.tint.a > 0;
}

void Collector::collectModels(std::span<const DrawList::ModelDraw> draws) {
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const auto& [renderable, transform, look] = draws[i];
        spheres_->set(i, transform.position,
                      styleOf(look).radiusScale(catalog_.model(renderable.model).radius) * largestScale(transform));
    }
    RowList visible;
    const std::size_t count = vectorPaths().back().cull(*spheres_, draws.size(), 1, viewpoint_.frustum, visible);
    culled_ += draws.size() - count;
    for (const std::size_t i : std::span{visible}.first(count)) {
        const auto& [renderable, transform, look] = draws[i];
        if (!includes(look) || (look.layers & viewpoint_.layers) == 0 || &draws[i] == viewpoint_.omitted) continue;
        Style style = styleOf(look);
        if (look.perfectMirror) style.bindings = Batch::perfectMirror;
        for (std::uint32_t number = 0; number < viewpoint_.mirrors.size(); ++number) {
            if (viewpoint_.mirrors[number] == &draws[i]) style.bindings |= (number + 1) * Batch::reflectionUnit;
        }
        addModel({rowsOf(transform.matrix()), renderable}, style);
    }
}

void Collector::listSections() {
    chunks_.clear();
    sections_.clear();
    Hasher hasher;
    hasher.add(viewpoint_.frustum.planes, viewpoint_.depthPlane, viewpoint_.lodError, viewpoint_.lodErrorPerDepth,
               viewpoint_.kind, viewpoint_.layers, catalog_.revision());
    bool known = true;
    for (const DrawList::WorldDraw& draw : list_->worlds) {
        // Even for a world that takes no part, so that every viewpoint pairs chunks with the same caches.
        const std::size_t begin = chunks_.size();
        draw.world->eachChunk([&](const Chunk& chunk) {
            if (!chunk.column<Renderable>().empty() && !chunk.column<Transform>().empty()) chunks_.push_back(chunk);
        });
        if (!includes(draw.look)) continue;

        known = known && hashDraw(draw, hasher);
        for (std::size_t first = begin; first < chunks_.size(); first += FrustumCuller::maxChunks) {
            const std::size_t count = std::min(FrustumCuller::maxChunks, chunks_.size() - first);
            for (const Chunk& chunk : std::span{chunks_}.subspan(first, count))
                known = known && hashChunk(chunk, hasher);
            sections_.push_back({&draw, first, count, known ? hasher.value() : 0});
        }
    }
}

/// Adds what a draw asks for. False for one that poses its models, which is not worth following.
bool Collector::hashDraw(const DrawList::WorldDraw& draw, Hasher& hasher) const {
    const StoredLook& look = draw.look;
    hasher.add(look.material, look.tint, look.offset, look.shadows, look.layers);
    for (const auto& [owner, entity] : list_->exceptions) {
        if (owner == draw.world) hasher.add(entity);
    }
    return !styleOf(look).posed;
}

/// Keeps the start of the last queue, as far as it holds. Returns how many sections that is.
std::size_t Collector::resume() {
    std::vector<Progress>& progress = current_->progress;
    std::size_t same = 0;
    while (same < std::min(progress.size(), sections_.size()) && sections_[same].signature != 0 &&
           sections_[same].signature == progress[same].signature)
        ++same;
    progress.resize(same);

    const Progress last = progress.empty() ? Progress{} : progress.back();
    current_->queue.rewind(last.mark);
    drawn_ = last.drawn;
    culled_ = last.culled;
    return same;
}

/// They are all of one draw.
void Collector::collectSections(std::span<const Section> sections) {
    const World& world = *sections[0].draw->world;
    const Style style = styleOf(sections[0].draw->look);
    listHidden(world);
    const FrustumCuller::Query query{catalog_,          world,   list_->blend,      viewpoint_.frustum,
                                     style.radiusScale, hidden_, viewpoint_.layers, style.look.layers};

    const auto cull = [&](std::size_t task, std::size_t thread) {
        const Section& section = sections[task];
        cullers_[thread].cull(query, std::span{chunks_}.subspan(section.firstChunk, section.chunks),
                              std::span{chunkCaches_}.subspan(section.firstChunk, section.chunks));
    };
    const auto queue = [&](std::size_t task, std::size_t thread) {
        poses_.beginTexels(); // so that a section is queued alike whether those before it were kept or not
        for (const VisibleModel& visible : cullers_[thread].visible()) addModel(visible, style);
        culled_ += cullers_[thread].culled();
        current_->progress.push_back({sections[task].signature, current_->queue.mark(), drawn_, culled_});
    };

    Workers alone{1};
    Workers& workers = workers_ != nullptr && world.size() >= World::fewestToShare ? *workers_ : alone;
    while (cullers_.size() < workers.threads()) cullers_.emplace_back();
    workers.run(sections.size(), cull, queue);
}

void Collector::makeChunkCaches() {
    if (chunkCaches_.size() == chunks_.capacity()) return;

    // All in one piece that is not written to, so the system lends no memory for chunks that never rest.
    chunkCaches_ = std::vector<ChunkCache>(chunks_.capacity());
    staticSpheres_ = detail::allocateStorage(chunkCaches_.size() * sizeof(SphereBlock));
    for (std::size_t i = 0; i < chunkCaches_.size(); ++i)
        chunkCaches_[i].spheres = new (staticSpheres_.get() + i * sizeof(SphereBlock)) SphereBlock;
}

void Collector::listHidden(const World& world) {
    hidden_.clear();
    for (const auto& [owner, entity] : list_->exceptions) {
        if (owner == &world && world.alive(entity)) hidden_.push_back(entity.index);
    }
    detail::heapSort(hidden_);
}

void Collector::addModel(const VisibleModel& visible, const Style& style) {
    ++drawn_;
    const Catalog::Entry& model = catalog_.model(visible.renderable.model);
    const Id material = style.look.material ? style.look.material : visible.renderable.material;
    if (model.simple && !style.posed && !style.offset) {
        addPiece(model.pieces[0], visible.rows, material, style);
    } else {
        addParts(model, visible, material, style);
    }
}

void Collector::addParts(const Catalog::Entry& model, const VisibleModel& visible, Id material, const Style& style) {
    if (model.pieces.empty()) return;
    const Mat4 placement = matrixOf(visible.rows);
    const Mat4 matrix = style.offset ? placement * style.look.offset.matrix() : placement;
    if (model.simple && !style.posed) {
        addPiece(model.pieces[0], rowsOf(matrix), material, style);
        return;
    }

    poses_.select(model, visible.renderable.model, style.look.pose);
    std::uint32_t testedSkin = Catalog::none;
    bool inView = false;
    for (const Catalog::Piece& piece : model.pieces) {
        if (std::exchange(testedSkin, piece.skin) != piece.skin || !piece.skinned())
            inView = viewpoint_.frustum.mayContain(poses_.boundsOf(piece).transformed(matrix));
        const PoseEvaluator::Part& part = poses_.part(piece.part);
        if (!part.visible || !inView) continue;
        addPiece(piece, rowsOf(piece.skinned() ? matrix : matrix * part.matrix),
                 part.material ? part.material : material, style, poses_.addDeform(piece, current_->queue.deforms));
    }
}

void Collector::addPiece(const Catalog::Piece& piece, const MatrixRows& rows, Id material, const Style& style,
                         std::uint32_t deform) {
    const StoredLook& look = style.look;
    DrawState state{.material = material ? catalog_.material(material) : piece.material, .mesh = piece.mesh};
    if (look.pose != 0 && !material)
        state.material = catalog_.variantOf(piece.material, list_->poses[look.pose - 1].variant);
    const Catalog::Surface& known = catalog_.materials()[state.material];
    const Material& surface = known.material;
    state.blend = surface.blend;
    if (viewpoint_.kind == Viewpoint::Kind::shadowMap) {
        if (state.blend >= Blend::alpha || !piece.castsShadows) return;
    } else {
        if (viewpoint_.kind == Viewpoint::Kind::probe && surface.reflection == Reflection::live) return;
        if (state.blend < Blend::alpha && (look.tint.a < 1 || known.glass)) state.blend = Blend::alpha;
        state.shadows = look.shadows;
        state.mirrored = glm::dot(glm::cross(Vec3{rows[0]}, Vec3{rows[1]}), Vec3{rows[2]}) < 0;
    }
    const Vec4 own{piece.skinned() ? poses_.centerOf(piece) : piece.bounds.center, 1};
    const Vec4 center{glm::dot(rows[0], own), glm::dot(rows[1], own), glm::dot(rows[2], own), 1};
    const float depth = glm::dot(viewpoint_.depthPlane, center);
    if (!piece.lods.empty() || catalog_.lodPolicy().smallestRadius > 0) {
        addLevels(piece, state, depth, {rows, look.tint}, deform | style.bindings);
    } else {
        current_->queue.add(state, depth, {rows, look.tint}, deform | style.bindings);
    }
}

/// Queues the coarsest level of detail whose error is small enough at the piece's nearest point. Where the next is
/// nearly so, and levels cross-fade, it queues both. The choice depends on nothing but the viewpoint, so it needs no
/// memory of each instance, and a shadow map's stays the same while the camera moves.
void Collector::addLevels(const Catalog::Piece& piece, DrawState state, float depth, Instance instance,
                          std::uint32_t bindings) {
    const auto& rows = instance.rows;
    const float scale =
        piece.skinScale * std::sqrt(largest(Vec3{rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]}));
    const float radius = piece.bounds.radius * scale;
    const float allowed = viewpoint_.lodError + viewpoint_.lodErrorPerDepth * (depth - radius);
    // A pose may stretch a skin far past its bounds, and a single point has none.
    if (radius < catalog_.lodPolicy().smallestRadius * allowed && !piece.skinned() && piece.castsShadows) return;

    const bool needsAll = !(allowed > 0) || catalog_.displaces(catalog_.materials()[state.material].shader);
    const auto levels = static_cast<std::uint32_t>(needsAll ? 0 : piece.lods.size());
    std::uint32_t level = 0;
    while (level < levels && piece.lods[level].error * scale <= allowed) ++level;
    state.mesh += level;

    const bool isCamera = viewpoint_.kind == Viewpoint::Kind::mainCamera || viewpoint_.kind == Viewpoint::Kind::other;
    const float steps =
        piece.fades && isCamera && level < levels ? lodFadeSteps(piece.lods[level].error * scale, allowed) : 0;
    if (steps > 0) {
        const float opacity = std::min(instance.tint.a, 1.f);
        state.mesh += levels + 1;
        instance.tint.a = withLodFade(opacity, -steps);
        current_->queue.add(state, depth, instance, bindings);
        ++state.mesh;
        instance.tint.a = withLodFade(opacity, steps);
    }
    current_->queue.add(state, depth, instance, bindings);
}

} // namespace orrery

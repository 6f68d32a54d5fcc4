#include "collector.hpp"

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

/// At least as large as the sphere after the matrix, even one that shears.
Sphere transformed(Sphere sphere, const Mat4& m) {
    const float stretch = std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]));
    return {m * Vec4{sphere.center, 1}, sphere.radius * stretch};
}

/// Adds what a chunk holds. False where that is not settled, or depends on parents elsewhere.
bool signChunk(const Chunk& chunk, Hasher& hasher) {
    const Chunk::Stamp stamp = chunk.stamp();
    hasher.add(stamp.timeline, reinterpret_cast<std::uintptr_t>(stamp.chunk), stamp.tick);
    return stamp && chunk.column<Attached>().empty();
}

} // namespace

Collector::Collector(Catalog& catalog, Workers* workers)
    : catalog_(catalog), workers_(workers), spotters_(1), poser_(catalog) {
    chunks_.reserve(64);
    sections_.reserve(64);
    for (Kept& kept : kept_) kept.progress.reserve(64);
    hidden_.reserve(4096);
}

const DrawQueue& Collector::collect(const DrawList& list, const Viewpoint& viewpoint) {
    list_ = &list;
    viewpoint_ = viewpoint;
    current_ = &kept_[viewpoint.shadowCastersOnly ? 1 : 2 * std::size_t{viewpoint.reflectedOnly}];

    listSections();
    makeMemories();
    for (std::span rest = std::span{sections_}.subspan(resume()); !rest.empty();) {
        std::size_t count = 1;
        while (count < rest.size() && rest[count].draw == rest[0].draw) ++count;
        collectSections(rest.first(count));
        rest = rest.subspan(count);
    }
    for (std::span rest{list.models}; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), SphereBlock::capacity);
        collectModels(rest.first(count));
        rest = rest.subspan(count);
    }
    current_->queue.sort();
    return current_->queue;
}

Collector::Style Collector::styleOf(const DrawList::StoredLook& stored) const {
    const Transform& offset = stored.look.offset;
    const bool posed = stored.poseCount > 0 || Poser::animates(stored.look.animation);
    // A pose can put a part anywhere. Such a model is culled later, piece by piece.
    const Stretch stretch = posed ? Stretch{0, std::numeric_limits<float>::max()}
                                  : Stretch{largestScale(offset), glm::length(offset.position)};
    return {stored.look, std::span{list_->poses}.subspan(stored.firstPose, stored.poseCount), offset != Transform{},
            posed, stretch};
}

bool Collector::takesPart(const Look& look) const {
    if (viewpoint_.reflectedOnly && !look.reflected) return false;
    return viewpoint_.shadowCastersOnly ? look.shadows && look.tint.a >= 1 : look.tint.a > 0;
}

void Collector::collectModels(std::span<const DrawList::ModelDraw> draws) {
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const auto& [renderable, transform, stored] = draws[i];
        spheres_->set(i, transform.position,
                      styleOf(stored).stretch(catalog_.model(renderable.model).reach) * largestScale(transform));
    }
    RowList visible;
    const std::size_t count = vectorPaths().back().cull(*spheres_, draws.size(), 1, viewpoint_.frustum, visible);
    culled_ += draws.size() - count;
    for (const std::size_t i : std::span{visible}.first(count)) {
        const auto& [renderable, transform, stored] = draws[i];
        if (takesPart(stored.look)) addModel({rowsOf(transform.matrix()), renderable}, styleOf(stored));
    }
}

void Collector::listSections() {
    chunks_.clear();
    sections_.clear();
    Hasher hasher;
    hasher.add(viewpoint_.frustum.planes, viewpoint_.depthPlane, viewpoint_.grain, viewpoint_.grainPerDepth,
               catalog_.revision());
    bool known = true;
    for (const DrawList::WorldDraw& draw : list_->worlds) {
        // Even for a world that takes no part, so that every viewpoint pairs chunks with the same memories.
        const std::size_t begin = chunks_.size();
        draw.world->eachChunk([&](const Chunk& chunk) {
            if (!chunk.column<Renderable>().empty() && !chunk.column<Transform>().empty()) chunks_.push_back(chunk);
        });
        if (!takesPart(draw.stored.look)) continue;

        known = known && sign(draw, hasher);
        for (std::size_t first = begin; first < chunks_.size(); first += Spotter::maxChunks) {
            const std::size_t count = std::min(Spotter::maxChunks, chunks_.size() - first);
            for (const Chunk& chunk : std::span{chunks_}.subspan(first, count))
                known = known && signChunk(chunk, hasher);
            sections_.push_back({&draw, first, count, known ? hasher.value() : 0});
        }
    }
}

/// Adds what a draw asks for. False for one that poses its models, which is not worth following.
bool Collector::sign(const DrawList::WorldDraw& draw, Hasher& hasher) const {
    const Look& look = draw.stored.look;
    hasher.add(look.material, look.tint, look.offset, look.shadows);
    for (const auto& [owner, entity] : list_->exceptions) {
        if (owner == draw.world) hasher.add(entity);
    }
    return !styleOf(draw.stored).posed;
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
    const Style style = styleOf(sections[0].draw->stored);
    listHidden(world);
    const Spotter::Search search{catalog_, world, list_->blend, viewpoint_.frustum, style.stretch, hidden_};

    const auto spot = [&](std::size_t task, std::size_t thread) {
        const Section& section = sections[task];
        spotters_[thread].search(search, std::span{chunks_}.subspan(section.firstChunk, section.chunks),
                                 std::span{memories_}.subspan(section.firstChunk, section.chunks));
    };
    const auto queue = [&](std::size_t task, std::size_t thread) {
        for (const Sighting& sighting : spotters_[thread].sightings()) addModel(sighting, style);
        culled_ += spotters_[thread].culled();
        current_->progress.push_back({sections[task].signature, current_->queue.mark(), drawn_, culled_});
    };

    Workers alone{1};
    Workers& workers = workers_ != nullptr && world.size() >= World::fewestToShare ? *workers_ : alone;
    while (spotters_.size() < workers.threads()) spotters_.emplace_back();
    workers.run(sections.size(), spot, queue);
}

void Collector::makeMemories() {
    if (memories_.size() == chunks_.capacity()) return;

    // All in one piece that is not written to, so the system lends no memory for chunks that never rest.
    memories_ = std::vector<ChunkMemory>(chunks_.capacity());
    stillSpheres_ = detail::allocateStorage(memories_.size() * sizeof(SphereBlock));
    for (std::size_t i = 0; i < memories_.size(); ++i)
        memories_[i].spheres = new (stillSpheres_.get() + i * sizeof(SphereBlock)) SphereBlock;
}

void Collector::listHidden(const World& world) {
    hidden_.clear();
    for (const auto& [owner, entity] : list_->exceptions) {
        if (owner == &world && world.alive(entity)) hidden_.push_back(entity.index);
    }
    std::sort(hidden_.begin(), hidden_.end());
}

void Collector::addModel(const Sighting& sighting, const Style& style) {
    ++drawn_;
    const Catalog::Entry& model = catalog_.model(sighting.renderable.model);
    const Id material = style.look.material ? style.look.material : sighting.renderable.material;
    if (model.simple && !style.posed && !style.offset) {
        addPiece(model.pieces[0], sighting.rows, material, style.look);
    } else {
        addParts(model, matrixOf(sighting.rows), material, style);
    }
}

void Collector::addParts(const Catalog::Entry& model, const Mat4& placement, Id material, const Style& style) {
    const Mat4 matrix = style.offset ? placement * style.look.offset.matrix() : placement;
    if (model.simple && !style.posed) {
        addPiece(model.pieces[0], rowsOf(matrix), material, style.look);
        return;
    }

    poser_.pose(model, style.look.animation, style.poses);
    for (const Catalog::Piece& piece : model.pieces) {
        const Poser::Part& part = poser_.part(piece.part);
        if (!part.visible || !sees(model, piece, matrix)) continue;
        addPiece(piece, rowsOf(piece.skinned ? matrix : matrix * part.matrix), part.material ? part.material : material,
                 style.look, poser_.addDeform(model, piece, current_->queue.deforms));
    }
}

bool Collector::sees(const Catalog::Entry& model, const Catalog::Piece& piece, const Mat4& matrix) const {
    if (!piece.skinned)
        return viewpoint_.frustum.mayContain(transformed(piece.bounds, matrix * poser_.part(piece.part).matrix));
    // A vertex lies between the places where its joints would each put it.
    Box box;
    for (const Model::Joint& joint : model.model->skins[model.model->parts[piece.part].skin.value_or(0)]) {
        const Sphere sphere = transformed(piece.bounds, matrix * poser_.part(joint.part).matrix * joint.meshToJoint);
        box.include(Box::around(sphere.center, Vec3{2 * sphere.radius}));
    }
    return viewpoint_.frustum.mayContain(box);
}

/// The coarsest that will do at the piece's nearest point. None where all of it is finer than the grain.
std::uint32_t Collector::meshFor(const Catalog::Piece& piece, const MatrixRows& rows, float depth) const {
    const float scale = std::sqrt(largest(Vec3{rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]}));
    const float grain = viewpoint_.grain + viewpoint_.grainPerDepth * (depth - piece.bounds.radius * scale);
    if (4 * piece.bounds.radius * scale < grain) return Catalog::none;
    std::uint32_t steps = 0;
    while (steps < piece.coarser.size() && piece.coarser[steps].grain * scale <= grain) ++steps;
    return piece.mesh + steps;
}

void Collector::addPiece(const Catalog::Piece& piece, const MatrixRows& rows, Id material, const Look& look,
                         std::uint32_t deform) {
    DrawState state{.material = material ? catalog_.material(material) : piece.material, .mesh = piece.mesh};
    const Material& surface = catalog_.materials()[state.material].material;
    state.blend = surface.blend;
    if (viewpoint_.shadowCastersOnly) {
        if (state.blend >= Blend::alpha) return;
    } else {
        if (viewpoint_.reflectedOnly && surface.reflection == Reflection::live) return;
        if (state.blend < Blend::alpha && look.tint.a < 1) state.blend = Blend::alpha;
        state.shadows = look.shadows;
        state.mirrored = glm::dot(glm::cross(Vec3{rows[0]}, Vec3{rows[1]}), Vec3{rows[2]}) < 0;
    }
    const Vec4 own{piece.bounds.center, 1};
    const Vec4 center{glm::dot(rows[0], own), glm::dot(rows[1], own), glm::dot(rows[2], own), 1};
    const float depth = glm::dot(viewpoint_.depthPlane, center);
    if (viewpoint_.grain + viewpoint_.grainPerDepth > 0 && !piece.skinned) {
        state.mesh = meshFor(piece, rows, depth);
        if (state.mesh == Catalog::none) return;
    }
    current_->queue.add(state, depth, {rows, look.tint}, deform);
}

} // namespace orrery

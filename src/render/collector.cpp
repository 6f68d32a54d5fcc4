#include "collector.hpp"

#include <algorithm>
#include <limits>

namespace orrery {
namespace {

using detail::DrawList;

float largestScale(const Transform& transform) {
    const Vec3& scale = transform.scale;
    return largest(glm::abs(scale));
}

/// At least as large as the sphere after the matrix, even one that shears.
Sphere transformed(Sphere sphere, const Mat4& m) {
    const float stretch = std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]));
    return {m * Vec4{sphere.center, 1}, sphere.radius * stretch};
}

} // namespace

Collector::Collector(Catalog& catalog) : catalog_(catalog), placed_(SphereBlock::capacity), poser_(catalog) {
    hidden_.reserve(4096);
}

const DrawQueue& Collector::collect(const DrawList& list, const Viewpoint& viewpoint) {
    list_ = &list;
    viewpoint_ = viewpoint;
    drawn_ = 0;
    culled_ = 0;
    queue_.clear();

    for (const DrawList::WorldDraw& draw : list.worlds) collectWorld(draw);
    for (std::span rest{list.models}; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), SphereBlock::capacity);
        collectModels(rest.first(count));
        rest = rest.subspan(count);
    }
    queue_.sort();
    return queue_;
}

Collector::Style Collector::styleOf(const DrawList::StoredLook& stored) const {
    const Transform& offset = stored.look.offset;
    return {stored.look, std::span{list_->poses}.subspan(stored.firstPose, stored.poseCount),
            offset.position != Vec3{0} || offset.rotation != noRotation || offset.scale != Vec3{1}};
}

bool Collector::takesPart(const Look& look) const {
    if (viewpoint_.reflectedOnly && !look.reflected) return false;
    return viewpoint_.shadowCastersOnly ? look.shadows && look.tint.a >= 1 : look.tint.a > 0;
}

float Collector::reachOf(const Catalog::Entry& model, const Style& style) {
    // A pose can put a part anywhere. Such a model is culled later, piece by piece.
    if (!style.poses.empty() || Poser::animates(style.look.animation)) return std::numeric_limits<float>::max();
    if (!style.offset) return model.reach;
    return model.reach * largestScale(style.look.offset) + glm::length(style.look.offset.position);
}

std::span<const std::uint16_t> Collector::cull(std::size_t count) {
    const std::span<const std::uint16_t> visible = spheres_.cull(viewpoint_.frustum, count);
    culled_ += count - visible.size();
    return visible;
}

void Collector::collectModels(std::span<const DrawList::ModelDraw> draws) {
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const auto& [renderable, transform, stored] = draws[i];
        spheres_.set(i, transform.position,
                     reachOf(catalog_.model(renderable.model), styleOf(stored)) * largestScale(transform));
    }
    for (const std::size_t i : cull(draws.size())) {
        const auto& [renderable, transform, stored] = draws[i];
        if (takesPart(stored.look)) addModel(renderable, transform, styleOf(stored));
    }
}

void Collector::collectWorld(const DrawList::WorldDraw& draw) {
    if (!takesPart(draw.stored.look)) return;
    const World& world = *draw.world;
    hidden_.clear();
    for (const auto& [owner, entity] : list_->exceptions) {
        if (owner == &world && world.alive(entity)) hidden_.push_back(entity.index);
    }
    std::sort(hidden_.begin(), hidden_.end());

    const Style style = styleOf(draw.stored);
    world.eachChunk([&](const Chunk& chunk) { collectChunk(world, chunk, style); });
}

bool Collector::hidden(Entity entity) const {
    return std::binary_search(hidden_.begin(), hidden_.end(), entity.index);
}

void Collector::collectChunk(const World& world, const Chunk& chunk, const Style& style) {
    const std::span entities = chunk.entities();
    const std::span renderables = chunk.column<Renderable>();
    std::span now = chunk.column<Transform>();
    if (renderables.empty() || now.empty()) return;

    std::span earlier = list_->blend < 1 ? chunk.earlierTransforms() : now;
    if (!chunk.column<Attached>().empty()) {
        for (std::size_t i = 0; i < entities.size(); ++i) placed_[i] = world.worldTransform(entities[i], list_->blend);
        now = earlier = std::span{placed_}.first(entities.size());
    }
    const bool moving = earlier.data() != now.data();
    const float back = 1 - list_->blend;

    Id model = renderables[0].model;
    float reach = reachOf(catalog_.model(model), style);
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (renderables[i].model != model) [[unlikely]] {
            model = renderables[i].model;
            reach = reachOf(catalog_.model(model), style);
        }
        if (moving) {
            const Vec3 position = now[i].position + (earlier[i].position - now[i].position) * back;
            spheres_.set(i, position, reach * std::max(largestScale(now[i]), largestScale(earlier[i])));
        } else {
            spheres_.set(i, now[i].position, reach * largestScale(now[i]));
        }
    }

    for (const std::size_t i : cull(now.size())) {
        if (!hidden_.empty() && hidden(entities[i])) continue;
        addModel(renderables[i], moving ? mix(earlier[i], now[i], list_->blend) : now[i], style);
    }
}

void Collector::addModel(const Renderable& renderable, const Transform& transform, const Style& style) {
    ++drawn_;
    const Catalog::Entry& model = catalog_.model(renderable.model);
    const Mat4 matrix = style.offset ? transform.matrix() * style.look.offset.matrix() : transform.matrix();
    const Id material = style.look.material ? style.look.material : renderable.material;
    if (model.simple && style.poses.empty() && !Poser::animates(style.look.animation)) {
        addPiece(model.pieces[0], matrix, material, style.look);
        return;
    }

    poser_.pose(model, style.look.animation, style.poses);
    for (const Catalog::Piece& piece : model.pieces) {
        const Poser::Part& part = poser_.part(piece.part);
        if (!part.visible || !sees(model, piece, matrix)) continue;
        addPiece(piece, piece.skinned ? matrix : matrix * part.matrix, part.material ? part.material : material,
                 style.look, poser_.addDeform(model, piece, queue_.deforms));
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

void Collector::addPiece(const Catalog::Piece& piece, const Mat4& m, Id material, const Look& look,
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
        state.mirrored = glm::dot(glm::cross(Vec3{m[0]}, Vec3{m[1]}), Vec3{m[2]}) < 0;
    }
    const Mat4 rows = glm::transpose(m);
    queue_.add(state, glm::dot(viewpoint_.depthPlane, m * Vec4{piece.bounds.center, 1}),
               {{rows[0], rows[1], rows[2]}, look.tint}, deform);
}

} // namespace orrery

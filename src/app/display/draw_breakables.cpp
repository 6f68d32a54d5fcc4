// Dynamic batching: pieces are placed on the CPU, into one mesh for each material.
//
// No two pieces have the same shape, so instancing cannot help. A skin with a joint for each piece would spare the CPU,
// but each cut would then add a model, which has the renderer list all of its assets again, and which nothing removes.
#include <orrery/app/draw_breakables.hpp>

#include "fragment_meshes.hpp"

#include <orrery/sim/collider.hpp>

#include <algorithm>
#include <unordered_map>

namespace orrery {

using detail::FragmentMeshes;
using detail::FragmentPaint;

namespace {

std::uint32_t revisionOfModel(const Assets& assets, Id model) {
    const std::uint32_t position = assets.models.position(model);
    return position != detail::IdMap::none ? assets.models.entries()[position].revision : 0;
}

/// An empty mesh with the paint's material.
Model blankModelOf(const FragmentPaint& paint, const Assets& assets) {
    Model model = Model::of({});
    const Model* source = assets.models.find(paint.model);
    if (source == nullptr || paint.surface >= source->surfaces.size()) return model;
    Model::Surface& surface = model.surfaces[0] = source->surfaces[paint.surface];
    surface.mesh = {};
    surface.variants.clear();
    Model::MapImages images = surface.images();
    for (std::optional<std::uint32_t>& image : images.all) {
        if (!image) continue;
        model.images.push_back(source->images[*image]);
        image = static_cast<std::uint32_t>(model.images.size() - 1);
    }
    surface.setImages(images);
    return model;
}

void appendPlaced(Mesh& mesh, const Mesh& source, const Transform& place) {
    const Mat4 matrix = place.matrix();
    const Mat3 axes{matrix};
    const Mat3 turn = glm::mat3_cast(place.rotation);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vertex& vertex : source.vertices)
        mesh.vertices.push_back(
            {axes * vertex.position + place.position, turn * vertex.normal, vertex.uv, vertex.color});
    detail::appendTangentsAndSecondUvs(mesh, source, axes);
    for (const std::uint32_t index : source.indices) mesh.indices.push_back(first + index);
}

/// Where the space of its fracture is in this frame. A large fragment turns about its middle, which may be far from its
/// entity's position, so it is the middle that moves in a line between ticks.
Transform placeOfFragment(const Transform& from, const Transform& to, Vec3 origin, Vec3 middle, float blend) {
    const Vec3 arm = middle - origin;
    const Quat rotation = mix(from, to, blend).rotation;
    const Vec3 position = glm::mix(from.position + from.rotation * arm, to.position + to.rotation * arm, blend);
    return {position - rotation * middle, rotation};
}

/// Debris shrinks towards a point low in it, so that it stays on the ground.
Transform shrunkDebris(Transform place, const Box& bounds, std::uint32_t ticks, float blend) {
    const float gone = (static_cast<float>(ticks) - 1 + blend) / (physics::Debris::shrinkTicks - 1);
    const float scale = 1 - glm::smoothstep(0.f, 1.f, gone);
    const Vec3 size = bounds.size();
    const Vec3 pivot = place.apply(bounds.center()) - up * (std::min({size.x, size.y, size.z}) / 3);
    return {pivot + (place.position - pivot) * scale, place.rotation, Vec3{scale}};
}

} // namespace

class BreakableDrawer::Batches {
public:
    explicit Batches(Id name) : name_(name) {}

    void gather(const World& world, const Assets& assets, float blend) {
        ++frames_;
        for (Batch& batch : batches_) {
            batch.items.clear();
            batch.contents = {};
        }
        world.each([&](Entity entity, const Transform&, const physics::Breakable& breakable,
                       const physics::Fragment* fragment, const physics::Debris* debris, Without<Renderable>) {
            const Transform from = world.worldTransform(entity, 0);
            const Transform to = world.worldTransform(entity);
            const std::uint32_t shrunk = debris != nullptr ? debris->shrunkTicks : 0;
            const auto& [key, known] = meshesOf(breakable, fragment, world.find<Collider>(entity), assets);
            const Box& box = known.meshes.bounds;
            if (box.empty()) return;

            Transform place =
                fragment != nullptr ? placeOfFragment(from, to, fragment->origin(), box.center(), blend) : to;
            const bool rests = from == to && shrunk == 0;
            if (rests && fragment != nullptr) place = placeOfFragment(to, to, fragment->origin(), box.center(), 1);
            if (shrunk > 0) place = shrunkDebris(place, box, shrunk, blend);
            for (const FragmentMeshes::Layer& layer : known.meshes.layers) {
                Batch& batch = batchOf(layer.paint, rests);
                batch.items.push_back({&layer.mesh, place});
                batch.contents.add(key, place);
            }
        });
        std::erase_if(known_, [&](const auto& entry) { return entry.second.lastFrame != frames_; });
    }

    void draw(Assets& assets, Frame& frame, Look look) {
        const Id replacement = look.material;
        for (Batch& batch : batches_) {
            if (batch.items.empty()) continue;
            const std::uint32_t source = revisionOfModel(assets, batch.paint.model);
            if (batch.revision == 0 || batch.revision != revisionOfModel(assets, batch.model) ||
                batch.source != source) {
                assets.models.add(batch.model, blankModelOf(batch.paint, assets));
                batch.revision = revisionOfModel(assets, batch.model);
                batch.source = source;
                batch.uploaded = 0;
            }
            if (std::exchange(batch.uploaded, batch.contents.value()) != batch.contents.value()) {
                Mesh& mesh = assets.reshape(batch.model);
                mesh.vertices.clear();
                mesh.indices.clear();
                mesh.tangents.clear();
                mesh.secondUvs.clear();
                for (const Item& item : batch.items) appendPlaced(mesh, *item.mesh, item.place);
            }
            look.material = replacement ? replacement : batch.paint.material;
            frame.draw(batch.model, {}, look);
        }
    }

private:
    struct Known {
        FragmentMeshes meshes;
        std::uint32_t lastFrame = 0;
    };
    using KnownMeshes = std::unordered_map<std::uint64_t, Known>;

    struct Item {
        const Mesh* mesh;
        Transform place;
    };

    struct Batch {
        FragmentPaint paint;
        bool rests;
        Id model;
        std::uint32_t revision = 0; ///< of that model, and of the paint's when that was added
        std::uint32_t source = 0;
        std::vector<Item> items{};
        Hasher contents{};
        std::uint64_t uploaded = 0; ///< the contents that its mesh has
    };

    /// Before its first step an entity has no fragment, and is drawn as it will be after it.
    const KnownMeshes::value_type& meshesOf(const physics::Breakable& breakable, const physics::Fragment* fragment,
                                            const Collider* collider, const Assets& assets) {
        const physics::Fracture& fracture = fragment != nullptr ? fragment->fracture() : breakable.fracture;
        const bool uncut = fragment == nullptr && fracture.pieces().empty() && collider != nullptr;
        const physics::Breakable::Look& look = breakable.look;
        Hasher key;
        key.add(look.outside, look.inside, look.uvsPerMetre, look.mottling, fracture.model(),
                revisionOfModel(assets, fracture.model()));
        fragment != nullptr ? key.add(fragment->structureHash(), fragment->modelScale()) : key.add(fracture);
        if (uncut) key.add(collider->shape);

        const auto [entry, isNew] = known_.try_emplace(key.value());
        if (isNew) {
            const physics::Fracture drawn =
                uncut ? physics::Fracture::uncut(collider->shape).value_or(physics::Fracture{}) : fracture;
            entry->second.meshes = detail::meshesOfPieces({drawn, fragment, look}, assets);
        }
        entry->second.lastFrame = frames_;
        return *entry;
    }

    Batch& batchOf(const FragmentPaint& paint, bool rests) {
        for (Batch& batch : batches_) {
            if (batch.paint == paint && batch.rests == rests) return batch;
        }
        batches_.push_back({paint, rests, Id::withHash(hashOf(name_, paint, rests))});
        return batches_.back();
    }

    Id name_;
    KnownMeshes known_; ///< of what the last frame showed
    std::vector<Batch> batches_;
    std::uint32_t frames_ = 0;
};

BreakableDrawer::BreakableDrawer(Id name) : batches_(std::make_unique<Batches>(name)) {}
BreakableDrawer::BreakableDrawer(BreakableDrawer&&) noexcept = default;
BreakableDrawer& BreakableDrawer::operator=(BreakableDrawer&&) noexcept = default;
BreakableDrawer::~BreakableDrawer() = default;

void BreakableDrawer::draw(const World& world, Assets& assets, Frame& frame, const Look& look) {
    batches_->gather(world, assets, frame.blend());
    batches_->draw(assets, frame, look);
}

} // namespace orrery

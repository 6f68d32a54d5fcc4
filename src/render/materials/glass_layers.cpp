#include "glass_layers.hpp"

namespace orrery {

/// In normalised device coordinates. What deforms, or reaches behind the eye, may be anywhere.
Rect GlassLayers::areaOf(const Catalog& catalog, const Batch& batch, const Instance& instance,
                         const Mat4& worldToClip) {
    const Rect everywhere{Vec2{-1}, Vec2{1}};
    if (batch.firstDeform() != 0) return everywhere;
    Box& bounds = meshBounds_[batch.state.mesh];
    if (bounds.empty()) bounds = catalog.meshes()[batch.state.mesh].data->bounds();

    Box seen;
    for (int i = 0; i < 8; ++i) {
        const Vec4 corner{bounds.min + bounds.size() * Vec3{i & 1, i >> 1 & 1, i >> 2}, 1};
        const auto& [x, y, z] = instance.rows;
        const Vec4 clip = worldToClip * Vec4{glm::dot(x, corner), glm::dot(y, corner), glm::dot(z, corner), 1};
        if (!(clip.w > 0)) return everywhere;
        seen.include(Vec3{clip} / clip.w);
    }
    return {Vec2{seen.min}, Vec2{seen.max}};
}

/// Returns the layer of what has this area and lies behind all that came before.
int GlassLayers::cover(Rect area, bool refracts, int maxCopies) {
    const auto tileOf = [](float at) {
        return at > -1 ? static_cast<std::size_t>(std::min((at + 1) * side / 2, side - 1.f)) : 0;
    };
    const auto eachTile = [&](auto visit) {
        for (std::size_t y = tileOf(area.min.y); y <= tileOf(area.max.y); ++y) {
            for (std::size_t x = tileOf(area.min.x); x <= tileOf(area.max.x); ++x) visit(layersInFront_[y][x]);
        }
    };
    int layer = 0;
    eachTile([&](int inFront) { layer = std::max(layer, inFront); });
    const int behind = std::min(layer + (refracts ? 1 : 0), maxCopies);
    eachTile([&](std::uint8_t& inFront) { inFront = static_cast<std::uint8_t>(behind); });
    return refracts ? behind - 1 : layer;
}

std::span<const GlassLayers::Run> GlassLayers::peel(const Catalog& catalog, const DrawQueue& queue,
                                                    std::span<const Batch> batches, const Mat4& worldToClip,
                                                    int maxCopies) {
    if (std::exchange(revision_, catalog.revision()) != catalog.revision())
        meshBounds_.assign(catalog.meshes().size(), {});
    layersInFront_ = {};
    runs_.clear();
    runs_.reserve(1024);

    const auto add = [&](const Batch& batch, Faces faces, bool refracts) {
        for (std::uint32_t i = batch.instances; i-- > 0;) {
            Instance instance;
            queue.copyInstances(batch.firstInstance + i, {&instance, 1});
            const int layer =
                maxCopies > 0 ? cover(areaOf(catalog, batch, instance, worldToClip), refracts, maxCopies) : 0;
            if (i + 1 == batch.instances || runs_.back().layer != layer) {
                runs_.push_back({batch, faces, layer, refracts});
                runs_.back().batch.instances = 0;
            }
            Batch& run = runs_.back().batch;
            run.firstInstance = batch.firstInstance + i;
            run.bindings = batch.bindings + (batch.firstDeform() != 0 ? i : 0);
            ++run.instances;
        }
    };
    for (std::size_t i = batches.size(); i-- > 0;) {
        const Batch& batch = batches[i];
        const Catalog::Surface& surface = catalog.materials()[batch.state.material];
        const bool refracts = surface.plan.refracts && maxCopies > 0;
        // The far wall of a hollow thing shows through the near one. That of a volume is a part of its thickness.
        const bool hollow =
            surface.glass && surface.material.twoSided && !(surface.material.transmission.thickness > 0);
        add(batch, hollow ? Faces::front : Faces::all, refracts);
        if (hollow) add(batch, Faces::back, refracts);
    }
    return runs_;
}

} // namespace orrery

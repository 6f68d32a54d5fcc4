#include <orrery/render/frame.hpp>

#include "visibility/clip_blender.hpp"

namespace orrery {
namespace {

template <class T> detail::DrawList::Slice appendSlice(std::vector<T>& all, std::span<const T> more) {
    const auto first = static_cast<std::uint32_t>(all.size());
    for (const T& value : more) all.push_back(value);
    return {first, static_cast<std::uint32_t>(more.size())};
}

} // namespace

Frame::Frame() {
    list_.models.reserve(4096);
    list_.worlds.reserve(8);
    list_.exceptions.reserve(4096);
    list_.motions.reserve(4096);
    list_.poses.reserve(4096);
    list_.partPoses.reserve(4096);
    list_.transforms.reserve(8192);
    list_.weights.reserve(4096);
    list_.animators.reserve(4096);
    list_.views.reserve(32);
    list_.mirrors.reserve(32);
    list_.lines.reserve(4096);
    list_.lights.reserve(1024);
    list_.flares.reserve(32);
    list_.particles.reserve(256);
}

void Frame::begin(Int2 pixels, float blend, Rect safePixels) {
    Canvas::begin(pixels, safePixels);
    list_.pixels = glm::max(pixels, 1);
    list_.blend = blend;
    list_.scene = {};
    list_.hasCamera = false;
    list_.views.clear();
    list_.mirrors.clear();
    list_.makeViewSet = nullptr;
    list_.animators.clear();
    list_.models.clear();
    list_.worlds.clear();
    list_.exceptions.clear();
    list_.motions.clear();
    list_.poses.clear();
    list_.partPoses.clear();
    list_.transforms.clear();
    list_.weights.clear();
    list_.lines.clear();
    list_.lights.clear();
    list_.flares.clear();
    list_.decals.clear();
    list_.reflectionProbes.clear();
    list_.particles.clear();
}

detail::DrawList::StoredLook Frame::store(const Look& look) {
    const bool animated = ClipBlender::animates(look.animation);
    const bool posed =
        animated || !look.parts.empty() || !look.pose.empty() || !look.morphWeights.empty() || look.variant;
    if (animated) list_.animators.push_back(look.animation);
    if (posed)
        list_.poses.push_back({appendSlice(list_.partPoses, look.parts), appendSlice(list_.transforms, look.pose),
                               appendSlice(list_.weights, look.morphWeights),
                               animated ? static_cast<std::uint32_t>(list_.animators.size()) : 0, look.variant});
    return {.material = look.material,
            .tint = look.tint,
            .offset = look.offset,
            .layers = layers_,
            .pose = posed ? static_cast<std::uint32_t>(list_.poses.size()) : 0,
            .shadows = look.shadows,
            .reflected = look.reflected};
}

void Frame::draw(const World& world, const Look& look) {
    list_.worlds.push_back({&world, store(look)});
}

void Frame::draw(const World& world, Entity entity, const Look& look) {
    const auto* renderable = world.find<Renderable>(entity);
    if (renderable == nullptr || !world.has<Transform>(entity)) return;
    hide(world, entity);
    list_.models.push_back({*renderable, transformOf(world, entity), store(look)});
    list_.motions.push_back({{}, list_.models.size() - 1, list_.models.size(), &world, entity});
    if (const auto* layers = world.find<RenderLayers>(entity)) list_.models.back().look.layers = layers->mask;
}

void Frame::draw(Id model, const Transform& transform, const Look& look) {
    list_.models.push_back({{model}, transform, store(look)});
}

void Frame::hide(const World& world, Entity entity) {
    list_.exceptions.push_back({&world, entity});
}

void Frame::line(Vec3 from, Vec3 to, const LineStyle& style) {
    list_.lines.push_back({{from, 1}, {to, 1}, style.color, style.width, style.onTop ? 1.f : 0.f, layers_});
}

} // namespace orrery

#include <orrery/render/frame.hpp>

namespace orrery {

Frame::Frame() {
    list_.models.reserve(4096);
    list_.worlds.reserve(8);
    list_.exceptions.reserve(4096);
    list_.poses.reserve(4096);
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
    list_.models.clear();
    list_.worlds.clear();
    list_.exceptions.clear();
    list_.poses.clear();
    list_.lines.clear();
    list_.lights.clear();
    list_.flares.clear();
    list_.particles.clear();
}

detail::DrawList::StoredLook Frame::store(const Look& look) {
    detail::DrawList::StoredLook stored{look, list_.poses.size(), look.parts.size()};
    stored.look.parts = {};
    list_.poses.insert(list_.poses.end(), look.parts.begin(), look.parts.end());
    return stored;
}

void Frame::draw(const World& world, const Look& look) {
    list_.worlds.push_back({&world, store(look)});
}

void Frame::draw(const World& world, Entity entity, const Look& look) {
    const auto* renderable = world.find<Renderable>(entity);
    if (renderable == nullptr || !world.has<Transform>(entity)) return;
    hide(world, entity);
    list_.models.push_back({*renderable, transformOf(world, entity), store(look)});
}

void Frame::draw(Id model, const Transform& transform, const Look& look) {
    list_.models.push_back({{model}, transform, store(look)});
}

void Frame::light(const SpotLight& spot) {
    list_.lights.push_back(spot);
}

void Frame::flare(const Flare& flare) {
    list_.flares.push_back(flare);
}

void Frame::draw(const Particles& particles) {
    list_.particles.emplace_back(particles);
}

void Frame::draw(const Emitter& emitter) {
    list_.particles.emplace_back(emitter);
}

void Frame::hide(const World& world, Entity entity) {
    list_.exceptions.push_back({&world, entity});
}

void Frame::line(Vec3 from, Vec3 to, const LineStyle& style) {
    list_.lines.push_back({{from, 1}, {to, 1}, style.color, {style.width, style.onTop ? 1 : 0, 0, 0}});
}

} // namespace orrery

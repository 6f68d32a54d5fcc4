#include <orrery/render/frame.hpp>

#include <algorithm>

namespace orrery {

Frame::Frame() {
    list_.models.reserve(4096);
    list_.worlds.reserve(8);
    list_.exceptions.reserve(4096);
    list_.poses.reserve(4096);
    list_.lines.reserve(4096);
    list_.overlays.reserve(512);
    list_.letters.reserve(8192);
}

void Frame::begin(Int2 pixels, float blend) {
    list_.pixels = glm::max(pixels, 1);
    list_.blend = blend;
    list_.scene = {};
    list_.models.clear();
    list_.worlds.clear();
    list_.exceptions.clear();
    list_.poses.clear();
    list_.lines.clear();
    list_.overlays.clear();
    list_.letters.clear();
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

Vec2 Frame::canvasSize() const {
    const Vec2 pixels{list_.pixels};
    return pixels * std::max(960 / pixels.x, 720 / pixels.y);
}

void Frame::text(std::string_view text, const TextStyle& style) {
    if (text.empty()) return;
    list_.overlays.push_back({.style = style, .firstLetter = list_.letters.size(), .letterCount = text.size()});
    list_.letters += text;
}

void Frame::panel(Rect area, Color color, float cornerRadius) {
    list_.overlays.push_back({.style = {.color = color}, .area = area, .cornerRadius = cornerRadius});
}

} // namespace orrery

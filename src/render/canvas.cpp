#include <orrery/render/canvas.hpp>

#include <algorithm>

namespace orrery {

Canvas::Canvas() {
    flat_.items.reserve(512);
    flat_.letters.reserve(8192);
}

void Canvas::begin(Int2 pixels, Rect safePixels, float leastPixelsPerUnit) {
    pixels_ = glm::max(pixels, 1);
    unitsPerPixel_ = std::max(960 / static_cast<float>(pixels_.x), 720 / static_cast<float>(pixels_.y));
    if (leastPixelsPerUnit > 0) unitsPerPixel_ = std::min(unitsPerPixel_, 1 / leastPixelsPerUnit);
    safeArea_ = {{0, 0}, canvasSize()};
    if (!safePixels.empty())
        safeArea_ = safeArea_.within({safePixels.min * unitsPerPixel(), safePixels.max * unitsPerPixel()});
    clip_ = everywhere;
    flat_.items.clear();
    flat_.letters.clear();
}

void Canvas::text(std::string_view text, const TextStyle& style) {
    if (text.empty() || style.size <= 0) return;
    flat_.items.push_back({detail::CanvasList::Text{style, flat_.letters.size(), text.size()}, clip_});
    flat_.letters += text;
}

void Canvas::border(Rect area, Color color, float cornerRadius, float thickness) {
    if (thickness > 0 && !area.empty())
        flat_.items.push_back({detail::CanvasList::Panel{area, color, cornerRadius, thickness}, clip_});
}

void Canvas::bar(Rect area, float filled, Color color, Color track) {
    const float width = std::min(area.size().x, area.size().y);
    panel(area, track, width / 2);
    if (!(filled > 0)) return;
    const Vec2 unfilled = (area.size() - width) * (1 - std::min(filled, 1.f));
    panel({area.min + Vec2{0, unfilled.y}, area.max - Vec2{unfilled.x, 0}}, color, width / 2);
}

void Canvas::sprite(Id image, Rect area, const SpriteStyle& style) {
    flat_.items.push_back({detail::CanvasList::Sprite{image, area, style}, clip_});
}

void Canvas::fade(float opacity) {
    for (detail::CanvasList::Item& item : flat_.items) {
        if (auto* text = std::get_if<detail::CanvasList::Text>(&item.what)) text->style.color.a *= opacity;
        if (auto* panel = std::get_if<detail::CanvasList::Panel>(&item.what)) panel->color.a *= opacity;
        if (auto* sprite = std::get_if<detail::CanvasList::Sprite>(&item.what)) sprite->style.tint.a *= opacity;
    }
}

void Canvas::append(const Canvas& other) {
    const float scale = unitsPerPixel_ / other.unitsPerPixel_;
    const auto scaled = [scale](Rect area) { return Rect{area.min * scale, area.max * scale}; };
    for (detail::CanvasList::Item item : other.flat_.items) {
        item.clip = scaled(item.clip);
        if (auto* sprite = std::get_if<detail::CanvasList::Sprite>(&item.what)) sprite->area = scaled(sprite->area);
        if (auto* panel = std::get_if<detail::CanvasList::Panel>(&item.what))
            *panel = {scaled(panel->area), panel->color, panel->cornerRadius * scale, panel->thickness * scale};
        if (auto* text = std::get_if<detail::CanvasList::Text>(&item.what)) {
            text->first += flat_.letters.size();
            text->style.position *= scale;
            for (float* length : {&text->style.size, &text->style.wrapWidth, &text->style.fitWidth}) *length *= scale;
        }
        flat_.items.push_back(item);
    }
    flat_.letters += other.flat_.letters;
}

} // namespace orrery

#include "canvas_pass.hpp"

#include <algorithm>

namespace orrery {
namespace {

constexpr float outlineEms = 0.065f;

} // namespace

CanvasPass::CanvasPass(const Gl& gl, const Assets& assets, GlObject program)
    : gl_(gl),
      assets_(assets),
      program_(std::move(program)),
      vertexArray_(gl, GlObject::Kind::vertexArray),
      atlas_(gl),
      instances_(gl) {
    quads_.reserve(8192);
    gl.glBindVertexArray(vertexArray_);
    InstanceStream::enableAttributes(gl);
}

void CanvasPass::draw(const detail::DrawList& list) {
    gl_.glBindTexture(GL_TEXTURE_2D, atlas_.texture());
    layOut(list);
    if (atlas_.full()) { // mostly of glyphs from earlier frames
        atlas_.clear();
        layOut(list);
    }
    if (quads_.empty()) return;

    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glEnable(GL_BLEND);
    gl_.glUseProgram(program_);
    gl_.glBindVertexArray(vertexArray_);
    instances_.upload<Quad>(quads_);
    instances_.startAt(0);
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads_.size()));
}

void CanvasPass::layOut(const detail::DrawList& list) {
    quads_.clear();
    for (const detail::DrawList::Overlay& overlay : list.overlays) {
        const TextStyle& style = overlay.style;
        const std::string_view text = std::string_view{list.letters}.substr(overlay.firstLetter, overlay.letterCount);
        if (text.empty()) {
            quads_.push_back(
                {.area = overlay.area, .uv = {}, .color = style.color, .cornerRadius = overlay.cornerRadius});
            continue;
        }
        if (style.outline.a > 0) addText(text, style, style.outline.faded(style.color.a), outlineEms * style.size);
        addText(text, style, style.color, 0);
    }
}

void CanvasPass::addText(std::string_view text, const TextStyle& style, Color color, float thickening) {
    if (style.size <= 0) return;
    std::uint32_t position = assets_.fonts.position(style.font);
    if (position == IdMap::none) {
        missing_.report("font", style.font);
        position = assets_.fonts.position("default");
    }
    const auto& entry = assets_.fonts.entries()[position];
    const Font& font = entry.asset;
    const float unitsPerValue = 255.f / 128 * GlyphField::spread / GlyphField::pixelsPerEm * style.size;

    const auto breaks = static_cast<float>(std::count(text.begin(), text.end(), '\n'));
    float baseline = font.capHeight() - style.anchor.y * (font.capHeight() + breaks * font.lineHeight());
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const float start = style.anchor.x != 0 ? -style.anchor.x * font.width(line) : 0;
        font.layOut(line, [&](int number, float x) {
            const GlyphAtlas::Glyph glyph = atlas_.find(font, entry.revision, number);
            if (glyph.area.size().x == 0) return;
            const Vec2 pen = style.position + Vec2{start + x, baseline} * style.size;
            quads_.push_back({{pen + glyph.area.min * style.size, pen + glyph.area.max * style.size},
                              glyph.uv,
                              color,
                              unitsPerValue,
                              thickening});
        });
        baseline += font.lineHeight();
    }
}

} // namespace orrery

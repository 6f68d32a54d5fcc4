#include "canvas_pass.hpp"

#include "../gl/image_upload.hpp"

#include <algorithm>

namespace orrery {
namespace {

constexpr float outlineEms = 0.065f;

GlObject uploadSprite(const Gl& gl, const Image& image) {
    gl.glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(Unit::sprite));
    GlObject texture = uploadImage(gl, image, Texels::encoded, &image);
    gl.glActiveTexture(GL_TEXTURE0);
    return texture;
}

} // namespace

CanvasPass::CanvasPass(const Gl& gl, const Assets& assets, Programs& programs)
    : gl_(gl),
      assets_(assets),
      programs_(programs),
      vertexArray_(gl, GlObject::Kind::vertexArray),
      atlas_(gl),
      instances_(gl) {
    quads_.reserve(8192);
    batches_.reserve(256);
    textures_.reserve(64);
    gl.glBindVertexArray(vertexArray_);
    InstanceStream::enableAttributes(gl);
}

void CanvasPass::prepare(const Catalog& catalog) {
    for (const Features features : {Features{0}, feature::sprites, feature::sprites | feature::tiles})
        programs_.get("canvas.glsl", features);
    for (const auto& image : assets_.images.entries()) {
        if (!catalog.isTexture(image.revision)) textureOf(image);
    }
}

int CanvasPass::draw(const Canvas& canvas) {
    gl_.glBindTexture(GL_TEXTURE_2D, atlas_.texture());
    // Glyphs are known by their typeface's address, which a new font may reuse.
    if (std::exchange(fontsRevision_, assets_.fonts.revision()) != fontsRevision_) atlas_.clear();
    drawCalls_ = 0;
    layOut(canvas);
    flush();
    return drawCalls_;
}

void CanvasPass::flush() {
    if (quads_.empty()) return;

    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glEnable(GL_BLEND);
    gl_.glBindVertexArray(vertexArray_);
    instances_.upload<Quad>(quads_);
    gl_.glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(Unit::sprite));
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        const std::size_t end = i + 1 < batches_.size() ? batches_[i + 1].firstQuad : quads_.size();
        gl_.glBindTexture(GL_TEXTURE_2D, batches_[i].texture != 0 ? batches_[i].texture : atlas_.texture());
        programs_.get("canvas.glsl", batches_[i].features).use(gl_);
        instances_.startAt(batches_[i].firstQuad);
        gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(end - batches_[i].firstQuad));
    }
    gl_.glActiveTexture(GL_TEXTURE0);
    drawCalls_ += static_cast<int>(batches_.size());
    quads_.clear();
    batches_.assign(1, {0, 0});
}

void CanvasPass::layOut(const Canvas& canvas) {
    batches_.assign(1, {0, 0});
    for (const detail::CanvasList::Item& item : canvas.canvasList().items) {
        clip_ = item.clip;
        if (const auto* panel = std::get_if<detail::CanvasList::Panel>(&item.what))
            addPanel(*panel, canvas.unitsPerPixel());
        if (const auto* sprite = std::get_if<detail::CanvasList::Sprite>(&item.what)) addSprite(*sprite);
        if (const auto* text = std::get_if<detail::CanvasList::Text>(&item.what)) {
            const std::string_view letters =
                std::string_view{canvas.canvasList().letters}.substr(text->first, text->count);
            const TextStyle& style = text->style;
            if (style.outline.a > 0) addText(letters, style, style.outline.faded(style.color.a), outlineEms);
            addText(letters, style, style.color, 0);
        }
    }
}

void CanvasPass::add(Quad quad) {
    const Rect area = quad.area;
    const Rect shown = area.within(clip_);
    if (shown.empty() || quad.color.a <= 0) return;
    if (const bool turned = quad.shape.x == 0 && quad.shape.y != 0; !turned) {
        const bool transposed = quad.shape.x == 0 && quad.shape.w != 0;
        Rect kept = shown;
        for (Vec2* corner : {&kept.min, &kept.max}) {
            const Vec2 at = (*corner - area.min) / area.size();
            *corner = quad.uv.at(transposed ? Vec2{at.y, at.x} : at);
        }
        quad.uv = kept;
        quad.area = shown;
    }
    if (quad.shape.x == 0) batches_.back().features |= feature::sprites | (quad.shape.z > 0 ? feature::tiles : 0u);
    quads_.push_back(quad);
}

void CanvasPass::addPanel(const detail::CanvasList::Panel& panel, float unitsPerPixel) {
    const Rect area = panel.area.grown(unitsPerPixel); // room for its soft edge
    const Vec2 half = panel.area.size() / 2.f;
    add({area,
         area.moved(-area.center()),
         panel.color,
         {-panel.thickness, std::min({panel.cornerRadius, half.x, half.y}), half}});
}

void CanvasPass::addSprite(const detail::CanvasList::Sprite& sprite) {
    const std::uint32_t position = assets_.images.position(sprite.image);
    if (position == detail::IdMap::none) {
        missing_.report("image", sprite.image);
        addPanel({sprite.area, {1, 0, 1}, 0, 1e6f}, 0);
        return;
    }
    useTexture(textureOf(assets_.images.entries()[position]));
    const SpriteStyle& style = sprite.style;
    add({sprite.area, style.part, style.tint, {0, style.radians, static_cast<int>(style.filter), style.transposed}});
}

GLuint CanvasPass::textureOf(const Image& image, std::uint64_t key, std::uint32_t revision) {
    auto texture =
        std::find_if(textures_.begin(), textures_.end(), [&](const Texture& known) { return known.key == key; });
    if (texture == textures_.end()) texture = textures_.insert(texture, {key, 0, {}});
    if (std::exchange(texture->revision, revision) != revision) texture->object = uploadSprite(gl_, image);
    return texture->object;
}

void CanvasPass::useTexture(GLuint texture) {
    if (batches_.back().texture == 0) batches_.back().texture = texture;
    if (batches_.back().texture != texture) batches_.push_back({quads_.size(), texture});
}

void CanvasPass::addText(std::string_view text, TextStyle style, Color color, float thickeningEms) {
    if (assets_.fonts.find(style.font) == nullptr) {
        missing_.report("font", style.font);
        style.font = "default";
    }
    const Font& font = *assets_.fonts.find(style.font);
    const float wrapEms = style.wrapWidth / style.size;
    const Vec2 ems = style.fitWidth > 0 || style.anchor.y != 0 ? font.measure(text, wrapEms) : Vec2{0};
    if (style.fitWidth > 0 && ems.x * style.size > style.fitWidth) style.size = style.fitWidth / ems.x;

    for (float baseline = font.capHeight() - style.anchor.y * ems.y; !text.empty(); baseline += font.lineHeight()) {
        const std::string_view line = font.takeLine(text, wrapEms);
        const float start = style.anchor.x != 0 ? -style.anchor.x * font.width(line) : 0;
        font.layOut(line, [&](Font::Glyph glyph, float x) {
            addGlyph(glyph, style.position + Vec2{start + x, baseline} * style.size, style.size, color, thickeningEms);
        });
    }
}

void CanvasPass::addGlyph(Font::Glyph glyph, Vec2 pen, float size, Color color, float thickeningEms) {
    const auto placed = [&](Rect ems) { return Rect{pen + ems.min * size, pen + ems.max * size}; };
    if (glyph.face->pages.empty()) {
        constexpr float emsPerValue = 255.f / 128 * detail::GlyphField::spread / detail::GlyphField::pixelsPerEm;
        GlyphAtlas::Glyph found = atlas_.find(glyph);
        if (atlas_.full()) { // what has been laid out is drawn while its glyphs are still there
            flush();
            atlas_.clear();
            found = atlas_.find(glyph);
        }
        add({placed(found.area), found.uv, color, {emsPerValue * size, thickeningEms * size, 0, 0}});
    } else if (thickeningEms == 0) {
        const detail::GlyphPicture picture = glyph.face->picture(glyph.number);
        if (picture.area.empty()) return;
        const Image& page = glyph.face->pages[picture.page];
        useTexture(textureOf(page, reinterpret_cast<std::uintptr_t>(&page), fontsRevision_));
        add({placed(picture.area),
             {picture.pixels.min / Vec2{page.size()}, picture.pixels.max / Vec2{page.size()}},
             color,
             Vec4{0}});
    }
}

} // namespace orrery

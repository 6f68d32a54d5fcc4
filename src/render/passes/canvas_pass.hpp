#pragma once

#include "../gl/instance_stream.hpp"
#include "../gl/program.hpp"
#include "../resources/catalog.hpp"
#include "../resources/glyph_atlas.hpp"

#include <orrery/assets/detail/missing_assets.hpp>

#include <vector>

namespace orrery {

/// Draws a canvas as instances of one quad. The glyph atlas stays bound, so only a change of image ends a batch.
class CanvasPass {
public:
    CanvasPass(const Gl& gl, const Assets& assets, Programs& programs);

    /// Compiles its shader, and uploads the images that no material uses.
    void prepare(const Catalog& catalog);

    /// Returns the number of draw calls.
    int draw(const Canvas& canvas);

    /// The copy of an image that sprites show, in sRGB that stays encoded.
    GLuint textureOf(const Shelf<Image>::Entry& image) {
        return textureOf(image.asset, image.name.hash(), image.revision);
    }

private:
    struct Quad {
        Rect area;
        Rect uv; ///< for a panel, in canvas units from its middle
        Color color;

        /// A glyph: canvas units for each value of the atlas, which is above 0, and how much thicker it is drawn.
        /// A sprite: 0, its angle, its filter, and 1 where it is transposed.
        /// A panel: minus its thickness, its corners' radius, and half of its size.
        Vec4 shape;
    };

    struct Batch {
        std::size_t firstQuad;
        GLuint texture;
        Features features = 0;
    };

    /// An image, or a page of a bitmap font, with premultiplied alpha so that its edges filter cleanly.
    struct Texture {
        std::uint64_t key;
        std::uint32_t revision;
        GlObject object;
    };

    void layOut(const Canvas& canvas);
    void flush();
    void add(Quad quad);
    void addPanel(const detail::CanvasList::Panel& panel, float unitsPerPixel);
    void addSprite(const detail::CanvasList::Sprite& sprite);
    void addText(std::string_view text, TextStyle style, Color color, float thickeningEms);
    void addGlyph(Font::Glyph glyph, Vec2 pen, float size, Color color, float thickeningEms);
    GLuint textureOf(const Image& image, std::uint64_t key, std::uint32_t revision);
    void useTexture(GLuint texture);

    const Gl& gl_;
    const Assets& assets_;
    Programs& programs_;
    GlObject vertexArray_;
    GlyphAtlas atlas_;
    InstanceStream instances_;
    std::vector<Texture> textures_;
    std::uint32_t fontsRevision_ = 0;
    std::vector<Quad> quads_;
    std::vector<Batch> batches_;
    Rect clip_;
    int drawCalls_ = 0;
    detail::MissingAssets missing_;
};

} // namespace orrery

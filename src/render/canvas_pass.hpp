#pragma once

#include "glyph_atlas.hpp"
#include "instance_stream.hpp"

#include <vector>

namespace orrery {

/// Draws all of a frame's text and panels in one call.
class CanvasPass {
public:
    CanvasPass(const Gl& gl, const Assets& assets, GlObject program);

    void draw(const detail::DrawList& list);

private:
    struct Quad {
        Rect area;
        Rect uv;
        Color color;
        float unitsPerValue = 0; ///< turns the atlas's values into canvas units; 0 for a panel
        float thickening = 0;    ///< of a glyph, in canvas units
        float cornerRadius = 0;
        float unused = 0;
    };

    void layOut(const detail::DrawList& list);
    void addText(std::string_view text, const TextStyle& style, Color color, float thickening);

    const Gl& gl_;
    const Assets& assets_;
    GlObject program_;
    GlObject vertexArray_;
    GlyphAtlas atlas_;
    InstanceStream instances_;
    std::vector<Quad> quads_;
    MissingAssets missing_;
};

} // namespace orrery

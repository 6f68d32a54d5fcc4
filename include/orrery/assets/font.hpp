#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <array>
#include <memory>
#include <string_view>

namespace orrery {

/// A glyph as a signed distance field, from which it can be drawn sharp at any size.
struct GlyphField {
    static constexpr int pixelsPerEm = 48;
    static constexpr int spread = 6; ///< pixels from the outline, where the value is 128, to where it is 0
    static constexpr int maxSide = 96;

    Int2 size{0};                                                         ///< zero for a blank
    Int2 offset{0};                                                       ///< from the pen to the top left, with y down
    std::array<std::uint8_t, std::size_t{maxSide} * maxSide> distances{}; ///< `size.y` rows of `size.x`
};

/// A TrueType font. Lengths are in ems. Copies share the data, and no query allocates.
class Font {
public:
    /// Fonts are trusted, as a game's own assets: the tables inside are not checked.
    static Result<Font> decode(ByteSpan bytes, std::string_view name);

    /// The one that is built in. It has Latin, Greek and Cyrillic.
    static Font standard();

    /// 0, which draws as a box, where the font lacks the character.
    int glyph(char32_t character) const;

    /// How far the pen moves after `glyph`, kerned against `next`, which is 0 at the end of a line.
    float advance(int glyph, int next) const;

    /// Calls `place(glyph, x)` for each character of one line of UTF-8, and returns the line's width.
    template <class Function> float layOut(std::string_view line, Function place) const {
        float x = 0;
        for (int last = -1; !line.empty() || last >= 0;) {
            const int next = line.empty() ? -1 : glyph(takeCharacter(line));
            if (last >= 0) x += advance(last, next < 0 ? 0 : next);
            if (next >= 0) place(next, x);
            last = next;
        }
        return x;
    }

    float width(std::string_view line) const;

    float capHeight() const;
    float lineHeight() const;

    GlyphField field(int glyph) const;

private:
    struct Face;
    explicit Font(std::shared_ptr<const Face> face) : face_(std::move(face)) {}

    std::shared_ptr<const Face> face_;
};

} // namespace orrery

#pragma once

#include <orrery/assets/detail/typeface.hpp>
#include <orrery/core/files.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace orrery {

/// A typeface, and those to fall back on for the characters that it lacks. Lengths are in ems. Copies share the data,
/// and no query allocates. Text runs from left to right, a glyph for each character.
class Font {
public:
    struct Glyph {
        const detail::Typeface* face = nullptr;
        int number = 0;

        bool operator==(const Glyph&) const = default;
    };

    /// The one that is built in. It has Latin, Greek and Cyrillic.
    static Font standard();

    explicit Font(std::shared_ptr<const detail::Typeface> face) : faces_{std::move(face)} {}

    Font withFallback(const Font& other) const;

    /// From the first typeface that has it. Where none has, it is a box, and its number is 0.
    Glyph glyph(char32_t character) const;

    /// Calls `place(Glyph, x)` for each character of one line of UTF-8, kerned, and returns the line's width.
    template <class Function> float layOut(std::string_view line, Function place) const {
        float x = 0;
        for (Glyph last; !line.empty();) {
            const Glyph next = glyph(takeCharacter(line));
            x += kerning(last, next);
            place(next, x);
            x += next.face->advance(next.number);
            last = next;
        }
        return x;
    }

    float width(std::string_view line) const;

    /// Removes the first line from `text`, and returns it. A line ends at a line feed, or before it gets wider than
    /// `maxWidth`: at a space or after a hyphen where there is one. A `maxWidth` of 0 is no limit.
    std::string_view takeLine(std::string_view& text, float maxWidth = 0) const;

    /// The widest line, and the height from the top of the first capital to the last baseline.
    Vec2 measure(std::string_view text, float maxWidth = 0) const;

    int glyphs() const { return faces_.front()->glyphs; }
    float capHeight() const { return faces_.front()->capHeight; }
    float lineHeight() const { return faces_.front()->lineHeight; }

private:
    static float kerning(Glyph first, Glyph second) {
        return first.face == second.face ? second.face->kerning(first.number, second.number) : 0;
    }

    std::vector<std::shared_ptr<const detail::Typeface>> faces_;
};

/// TrueType. Fonts are trusted, as a game's own assets: the tables inside are not checked.
Result<Font> decodeFont(ByteSpan bytes, std::string_view name);

/// An AngelCode BMFont, as text, XML or binary, and the images beside it that it names. Its em is its line height
/// divided by 1.2.
Result<Font> loadBitmapFont(const std::string& path, const FileReader& read = {});

} // namespace orrery

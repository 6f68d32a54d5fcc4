#include <orrery/assets/font.hpp>

#include <orrery/core/assert.hpp>

#include <algorithm>

namespace orrery {

EmbeddedFiles standardFontFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

Font Font::standard() {
    static const Result<Font> font = decodeFont(asBytes(standardFontFiles().front().contents), "the default font");
    ORRERY_ASSERT(font, "ORRERY_DEFAULT_FONT is not a TrueType font");
    return *font;
}

Font Font::withFallback(const Font& other) const {
    Font both = *this;
    both.faces_.insert(both.faces_.end(), other.faces_.begin(), other.faces_.end());
    return both;
}

Font::Glyph Font::glyph(char32_t character) const {
    for (const std::shared_ptr<const detail::Typeface>& face : faces_) {
        if (const int number = face->glyph(character == '\t' ? ' ' : character); number != 0)
            return {face.get(), number};
    }
    return {faces_.back().get(), 0};
}

float Font::width(std::string_view line) const {
    return layOut(line, [](Glyph, float) {});
}

std::string_view Font::takeLine(std::string_view& text, float maxWidth) const {
    std::string_view line = text.substr(0, text.find('\n'));
    std::size_t next = std::min(line.size() + 1, text.size());
    if (line.ends_with('\r')) line.remove_suffix(1);

    std::size_t lastBreak = 0;
    float x = 0;
    Glyph last;
    for (std::string_view rest = line; maxWidth > 0 && !rest.empty();) {
        const std::size_t start = line.size() - rest.size();
        const char32_t character = takeCharacter(rest);
        const Glyph here = glyph(character);
        x += kerning(last, here) + here.face->advance(here.number);
        last = here;
        if (x > maxWidth && character != ' ' && start > 0) {
            next = lastBreak > 0 ? lastBreak : start;
            line = line.substr(0, line.substr(0, next).find_last_not_of(' ') + 1);
            break;
        }
        if (character == ' ' || character == '-') lastBreak = start + 1;
    }
    text.remove_prefix(next);
    return line;
}

Vec2 Font::measure(std::string_view text, float maxWidth) const {
    Vec2 size{0, capHeight()};
    while (!text.empty()) {
        size.x = std::max(size.x, width(takeLine(text, maxWidth)));
        if (!text.empty()) size.y += lineHeight();
    }
    return size;
}

} // namespace orrery

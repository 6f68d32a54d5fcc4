#include <orrery/assets/font.hpp>

#include <orrery/core/assert.hpp>
#include <orrery/core/files.hpp>

#include <algorithm>
#include <cstddef>
#include <memory_resource>

// stb takes its working memory from a buffer on the stack, so meeting a new glyph in play allocates nothing.
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_malloc(size, memory) (static_cast<std::pmr::memory_resource*>(memory)->allocate(size))
#define STBTT_free(pointer, memory) (static_cast<void>(pointer), static_cast<void>(memory))
#include <stb_truetype.h>

namespace orrery {

EmbeddedFiles standardFontFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

struct Font::Face {
    Bytes bytes;
    stbtt_fontinfo info{};
    float emsPerUnit = 0;
    float capHeight = 0;
    float lineHeight = 0;
};

namespace {

/// Whether the table directory, and each table that it lists, lie inside the file.
bool tablesFit(ByteSpan bytes) {
    ByteReader reader{bytes};
    const auto bigEndian = [&](std::size_t size) {
        std::uint64_t value = 0;
        for (const std::uint8_t byte : reader.raw(size)) value = (value << 8) | byte;
        return value;
    };
    reader.raw(4);
    const std::uint64_t tables = bigEndian(2);
    reader.raw(6);
    for (std::uint64_t table = 0; table < tables; ++table) {
        reader.raw(8);
        const std::uint64_t offset = bigEndian(4);
        if (offset + bigEndian(4) > bytes.size()) return false;
    }
    return reader.ok();
}

} // namespace

Result<Font> Font::decode(ByteSpan bytes, std::string_view name) {
    const std::string_view tag = asText(bytes).substr(0, 4);
    if (tag == "OTTO") return fail(name, ": it has PostScript outlines; use the font's .ttf version");
    if (tag != std::string_view{"\0\1\0\0", 4} && tag != "true") return fail(name, ": not a TrueType font");

    auto face = std::make_shared<Face>();
    face->bytes.assign(bytes.begin(), bytes.end());
    stbtt_fontinfo& info = face->info;
    if (!tablesFit(bytes) || stbtt_InitFont(&info, face->bytes.data(), 0) == 0) {
        return fail(name, ": the font is cut short, or lacks a table that it needs");
    }

    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&info, &ascent, &descent, &gap);
    int capTop = ascent;
    stbtt_GetCodepointBox(&info, 'H', nullptr, nullptr, nullptr, &capTop);
    face->emsPerUnit = stbtt_ScaleForMappingEmToPixels(&info, 1);
    face->capHeight = static_cast<float>(capTop) * face->emsPerUnit;
    face->lineHeight = static_cast<float>(ascent - descent + gap) * face->emsPerUnit;
    return Font{std::move(face)};
}

Font Font::standard() {
    const EmbeddedFile& file = standardFontFiles().front();
    Result<Font> font = decode(asBytes(file.contents), file.path);
    ORRERY_ASSERT(font, "ORRERY_DEFAULT_FONT is not a TrueType font");
    return *font;
}

int Font::glyph(char32_t character) const {
    return stbtt_FindGlyphIndex(&face_->info, static_cast<int>(character));
}

float Font::advance(int glyph, int next) const {
    int units = 0;
    stbtt_GetGlyphHMetrics(&face_->info, glyph, &units, nullptr);
    if (next != 0) units += stbtt_GetGlyphKernAdvance(&face_->info, glyph, next);
    return static_cast<float>(units) * face_->emsPerUnit;
}

float Font::width(std::string_view line) const {
    return layOut(line, [](int, float) {});
}

float Font::capHeight() const {
    return face_->capHeight;
}

float Font::lineHeight() const {
    return face_->lineHeight;
}

GlyphField Font::field(int glyph) const {
    std::array<std::byte, 32768> buffer{};
    std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size()};
    stbtt_fontinfo info = face_->info;
    info.userdata = static_cast<std::pmr::memory_resource*>(&memory);

    GlyphField field;
    Int2 size{0};
    const unsigned char* distances =
        stbtt_GetGlyphSDF(&info, face_->emsPerUnit * GlyphField::pixelsPerEm, glyph, GlyphField::spread, 128,
                          128.f / GlyphField::spread, &size.x, &size.y, &field.offset.x, &field.offset.y);
    if (distances == nullptr) return field;

    field.size = glm::min(size, GlyphField::maxSide);
    for (std::ptrdiff_t row = 0; row < field.size.y; ++row) {
        std::copy_n(distances + row * size.x, field.size.x, field.distances.begin() + row * field.size.x);
    }
    return field;
}

} // namespace orrery

#include "target.hpp"

#include <orrery/assets/font.hpp>

#include <cmath>

namespace orrery::fuzz {
namespace {

bool readBmFont(ByteSpan input) {
    static const Bytes page = encodePng(Image{{8, 4}, {90, 90, 90}});
    const Result<Font> font = loadBitmapFont("a.fnt", [&](const std::string& path) -> Result<Bytes> {
        if (path == "a.fnt") return Bytes{input.begin(), input.end()};
        if (path.ends_with(".png")) return page;
        return fail("cannot read ", path);
    });
    if (refusedByName(font, "a.fnt")) return false;

    const detail::Typeface& face = *font->glyph('A').face;
    for (int glyph = 0; glyph <= face.glyphs; ++glyph) {
        const detail::GlyphPicture picture = face.picture(glyph);
        ORRERY_PROMISE(picture.page < face.pages.size());
        ORRERY_PROMISE(std::isfinite(picture.area.size().x + picture.area.size().y + face.advance(glyph)));
    }
    const Vec2 size = font->measure("AV H-A\tV é\xff\nVA", 2);
    ORRERY_PROMISE(std::isfinite(size.x + size.y));
    return true;
}

Seeds bmFontSeeds() {
    Bytes binary = bytesOf("BMF\3");
    const auto block = [&](std::uint8_t type, const Bytes& contents) {
        ByteWriter writer{binary};
        writer.fixed(type);
        writer.fixed(static_cast<std::uint32_t>(contents.size()));
        writer.raw(contents);
    };
    block(2, {12, 0, 10, 0, 8, 0, 4, 0, 1, 0, 0, 0, 0, 0, 0});
    block(3, {'a', '.', 'p', 'n', 'g', 0});
    block(4, {'A', 0, 0, 0, 0, 0, 0, 0, 4, 0, 4, 0, 1, 0, 2, 0, 5, 0, 0, 15});
    block(5, {'A', 0, 0, 0, 'V', 0, 0, 0, 255, 255});
    return {binary, bytesOf(R"(info face="Plain" size=10
common lineHeight=12 base=10 pages=2
page id=0 file="a.png"
page id=1 file="pages\b c.png"
char id=-1 x=0 y=0 width=2 height=2 xadvance=3 page=0 chnl=15
char id=65 x=0 y=0 width=4 height=4 xoffset=1 yoffset=2 xadvance=5 page=0 chnl=4
char id=86 x=4 y=0 width=4 height=4 xoffset=0 yoffset=2 xadvance=5.5 page=1 chnl=8
kerning first=65 second=86 amount=-1
)"),
            bytesOf(R"(<?xml version="1.0"?>
<font><common lineHeight="12" base='10'/><pages><page id="0" file="a.png"/></pages>
<chars><char id="72" x="0" y="0" width="4" height="4" xadvance="5" page="0" chnl="1"/></chars>
<kernings><kerning first="72" second="72" amount="2"/></kernings></font>)")};
}

const Registered bmFontTarget{{"bmfont", readBmFont, bmFontSeeds}};

} // namespace
} // namespace orrery::fuzz

#include "bmfont_file.hpp"

#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>

namespace orrery {
namespace {

void readBlock(std::uint8_t type, ByteReader& block, BmFontFile& file) {
    const auto number = [&] { return int{static_cast<std::int16_t>(block.fixed<std::uint16_t>())}; };
    const auto two = [&] {
        const int first = number();
        return Int2{first, number()};
    };
    if (type == 2) {
        file.lineHeight = number();
        file.base = number();
    }
    if (type == 3) {
        for (const std::string_view page : split(asText(block.raw(block.remaining())), {"\0", 1}))
            file.pages.emplace_back(page);
    }
    while (type == 4 && block.remaining() >= 20) {
        // Braces evaluate in order.
        file.characters.push_back({block.fixed<std::uint32_t>(), two(), two(), two(), number(),
                                   block.fixed<std::uint8_t>(), block.fixed<std::uint8_t>()});
    }
    while (type == 5 && block.remaining() >= 10) {
        const std::pair pair{block.fixed<std::uint32_t>(), block.fixed<std::uint32_t>()};
        file.kerning[pair] = number();
    }
}

Result<> readBinary(ByteSpan bytes, BmFontFile& file) {
    ByteReader reader{bytes.subspan(3)};
    if (const int version = reader.fixed<std::uint8_t>(); version != 3)
        return fail(": its binary version is ", version, ", not 3");
    while (reader.remaining() > 0) {
        const auto type = reader.fixed<std::uint8_t>();
        ByteReader block{reader.raw(reader.fixed<std::uint32_t>())};
        if (!reader.ok()) return fail(": the file is cut short");
        readBlock(type, block, file);
    }
    return {};
}

/// A line of the text form, or an element of the XML one: a word, and then pairs of key=value.
class Tag {
public:
    explicit Tag(std::string_view text) : name(text.substr(0, text.find_first_of(" \t\r\n"))) {
        text.remove_prefix(name.size());
        for (std::size_t sign = text.find('='); sign != std::string_view::npos; sign = text.find('=')) {
            const std::vector<std::string_view> words = split(text.substr(0, sign), " \t\r\n");
            text = trimmed(text.substr(sign + 1));
            const bool quoted = text.starts_with('"') || text.starts_with('\'');
            const std::size_t end =
                std::min(quoted ? text.find(text.front(), 1) : text.find_first_of(" \t"), text.size());
            if (!words.empty()) values_.emplace(words.back(), quoted ? text.substr(1, end - 1) : text.substr(0, end));
            text.remove_prefix(std::min(end + 1, text.size()));
        }
    }

    std::string_view text(std::string_view key) const { return values_.contains(key) ? values_.at(key) : ""; }

    int number(std::string_view key, double limit = 32767) {
        const std::optional<double> value = values_.contains(key) ? parseNumber(text(key)) : 0;
        if (value && std::abs(*value) <= limit) return static_cast<int>(std::round(*value));
        fault = concat(key, " cannot be \"", text(key), "\"");
        return 0;
    }

    std::uint32_t id(std::string_view key) { return static_cast<std::uint32_t>(number(key, 0x10ffff)); }

    std::string_view name;
    std::string fault;

private:
    std::map<std::string_view, std::string_view> values_;
};

void readTag(Tag& tag, BmFontFile& file) {
    if (tag.name == "common") {
        file.lineHeight = tag.number("lineHeight");
        file.base = tag.number("base");
    } else if (tag.name == "page") {
        const auto page = static_cast<std::size_t>(std::abs(tag.number("id", BmFontFile::maxPages)));
        file.pages.resize(std::max(file.pages.size(), page + 1));
        file.pages[page] = tag.text("file");
    } else if (tag.name == "char") {
        file.characters.push_back({tag.id("id"),
                                   {tag.number("x"), tag.number("y")},
                                   {tag.number("width"), tag.number("height")},
                                   {tag.number("xoffset"), tag.number("yoffset")},
                                   tag.number("xadvance"),
                                   tag.number("page"),
                                   tag.number("chnl")});
    } else if (tag.name == "kerning") {
        file.kerning[{tag.id("first"), tag.id("second")}] = tag.number("amount");
    }
}

Result<> readText(std::string_view text, BmFontFile& file) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool xml = first != std::string_view::npos && text[first] == '<';
    for (const std::string_view piece : split(text, xml ? "<" : "\r\n")) {
        Tag tag{piece};
        readTag(tag, file);
        if (tag.fault.empty()) continue;
        return fail(":", 1 + std::count(text.begin(), text.begin() + (piece.data() - text.data()), '\n'), ": ",
                    tag.fault);
    }
    return {};
}

} // namespace

Result<BmFontFile> BmFontFile::decode(ByteSpan bytes, std::string_view name) {
    if (bytes.size() > 32 << 20) return fail(name, ": larger than the limit of 32 MiB");
    BmFontFile file;
    const Result<> read =
        asText(bytes).starts_with("BMF") ? readBinary(bytes, file) : readText(decodeText(bytes), file);
    if (!read) return fail(name, read.error().message);
    if (file.lineHeight <= 0 || file.pages.empty() || file.characters.empty())
        return fail(name, ": not a BMFont file: it lacks a line height, a page or characters");
    if (file.pages.size() > maxPages) return fail(name, ": it has more than ", maxPages, " pages");
    return file;
}

} // namespace orrery

// Faults of Assimp 5.2's readers, which are avoided by changing what they are given.
#include "assimp.hpp"

#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// They know one encoding, and skip a line that is indented or has no end.
std::string tidiedLines(ByteSpan bytes) {
    const std::string text = decodeText(bytes);
    std::string lines;
    for (const std::string_view line : split(text, "\r\n")) lines.append(line).push_back('\n');
    return lines;
}

/// A comment after a face fails, too. Elsewhere "#" may be part of a name.
std::string tidiedObj(ByteSpan bytes) {
    std::string text = tidiedLines(bytes);
    for (std::size_t at = 0; (at = text.find("\\\n", at)) != std::string::npos;) text.replace(at, 2, "  ");
    std::string lines;
    for (std::string_view line : split(text, "\n")) {
        if (line.starts_with('v') || line.starts_with('f')) line = trimmed(line.substr(0, line.find('#')));
        lines.append(line).push_back('\n');
    }
    return lines;
}

/// It reads no UTF-16, fails on a colour that starts with a space, and takes a skin's optional matrix to be all zeros.
std::string tidiedCollada(ByteSpan bytes) {
    const bool isWide = asText(bytes).substr(0, 4).find('\0') != std::string_view::npos;
    std::string text;
    for (const char letter : isWide ? decodeText(bytes) : std::string{asText(bytes)}) {
        const bool isSpace = letter == ' ' || (letter >= '\t' && letter <= '\r');
        if (!isSpace || !text.ends_with('>')) text += letter;
    }
    for (std::size_t at = 0; (at = text.find('>', text.find("<skin ", at))) != std::string::npos; ++at) {
        // One that the skin has of its own comes later, and wins.
        text.insert(at + 1, "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>");
    }
    return text;
}

/// Of a file of text, it takes what there is without a word.
Result<std::string> tidiedTextPly(ByteSpan bytes) {
    std::string text = tidiedLines(bytes);
    const std::vector<std::string_view> lines = split(text, "\n");
    const auto end = std::find(lines.begin(), lines.end(), "end_header");
    std::int64_t stated = 0;
    for (const std::string_view line : std::span{lines.begin(), end}) {
        if (line.starts_with("element"))
            stated += static_cast<std::uint32_t>(parseInteger(split(line, " \t").back()).value_or(0));
    }
    if (end != lines.end() && lines.end() - end <= stated)
        return fail("the file is cut short: it has ", lines.end() - end - 1, " of its ", stated, " rows");
    return text;
}

/// It takes a first byte of 10 for the rest of a Windows line end, so the header is always given one of those.
Result<std::string> tidiedPly(ByteSpan bytes) {
    constexpr std::string_view last = "end_header";
    const std::string_view text = asText(bytes);
    const std::size_t end = text.find(last);
    if (text.substr(0, end).find("format binary") == std::string_view::npos) return tidiedTextPly(bytes);
    const std::size_t data = text.find('\n', end);
    if (data == std::string_view::npos) return fail("the file is cut short");
    return concat(tidiedLines(bytes.first(end)), last, "\r", text.substr(data));
}

/// A binary one, whose header may start with "solid" too, is known only by its exact length.
Result<std::string> tidiedStl(ByteSpan bytes) {
    ByteReader reader{bytes};
    reader.raw(80);
    const std::uint64_t length = 84 + std::uint64_t{reader.fixed<std::uint32_t>()} * 50;
    if (reader.ok() && length > 84 && length <= bytes.size()) return std::string{asText(bytes.first(length))};
    std::string text = tidiedLines(bytes);
    const bool ends = text.ends_with("endfacet\n") || text.find("endsolid") != std::string::npos;
    if (!text.starts_with("solid") || !ends) return fail("not an STL file, or one that is cut short");
    return text;
}

} // namespace

Result<std::string> tidiedForAssimp(std::string_view name, ByteSpan bytes) {
    const std::string extension = extensionOf(name);
    if (extension == ".obj") return tidiedObj(bytes);
    if (extension == ".mtl") return tidiedLines(bytes);
    if (extension == ".dae") return tidiedCollada(bytes);
    if (extension == ".ply") return tidiedPly(bytes);
    if (extension == ".stl") return tidiedStl(bytes);
    return std::string{asText(bytes)};
}

} // namespace orrery

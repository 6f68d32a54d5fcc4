// Faults of Assimp 5.2's readers, which are avoided by changing what they are given.
#include "assimp.hpp"

#include <orrery/core/parse.hpp>

namespace orrery {
namespace {

/// They know one encoding, and skip a line that is indented or has no end.
std::string tidiedLines(ByteSpan bytes) {
    const std::string text = decodeText(bytes);
    std::string lines;
    for (const std::string_view line : split(text, "\r\n")) lines.append(line).push_back('\n');
    return lines;
}

/// It reads no UTF-16, and fails on a colour that starts with a space.
std::string tidiedCollada(ByteSpan bytes) {
    const bool isWide = asText(bytes).substr(0, 4).find('\0') != std::string_view::npos;
    std::string text;
    for (const char letter : isWide ? decodeText(bytes) : std::string{asText(bytes)}) {
        const bool isSpace = letter == ' ' || (letter >= '\t' && letter <= '\r');
        if (!isSpace || !text.ends_with('>')) text += letter;
    }
    return text;
}

/// It takes a first byte of 10 for the rest of a Windows line end, so the header is always given one of those.
std::string tidiedPly(ByteSpan bytes) {
    constexpr std::string_view last = "end_header";
    const std::string_view text = asText(bytes);
    const std::size_t end = text.find(last);
    if (text.substr(0, end).find("format binary") == std::string_view::npos) return tidiedLines(bytes);
    const std::size_t data = text.find('\n', end);
    if (data == std::string_view::npos) return std::string{text};
    return concat(tidiedLines(bytes.first(end)), last, "\r", text.substr(data));
}

} // namespace

Bytes tidiedForAssimp(std::string_view name, ByteSpan bytes) {
    const std::string extension = extensionOf(name);
    std::string text;
    if (extension == ".obj" || extension == ".mtl") text = tidiedLines(bytes);
    if (extension == ".dae") text = tidiedCollada(bytes);
    if (extension == ".ply") text = tidiedPly(bytes);
    if (!text.empty()) bytes = asBytes(text);
    return {bytes.begin(), bytes.end()};
}

} // namespace orrery

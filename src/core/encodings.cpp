#include <orrery/core/encodings.hpp>
#include <orrery/core/text.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::string fromUtf16(ByteSpan bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t i) {
        return static_cast<char32_t>(bigEndian ? bytes[i] << 8 | bytes[i + 1] : bytes[i + 1] << 8 | bytes[i]);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t character = unitAt(i);
        if (character >> 10 == 0x36 && i + 3 < bytes.size() && unitAt(i + 2) >> 10 == 0x37) {
            i += 2;
            character = 0x10000 + ((character & 0x3ff) << 10 | (unitAt(i) & 0x3ff));
        }
        text += utf8(character);
    }
    return text;
}

/// Byte by byte, since a file that has been through two editors can hold both.
std::string fromUtf8OrWindows1252(std::string_view bytes) {
    constexpr std::u32string_view from128 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::string text;
    while (!bytes.empty()) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        const std::size_t before = bytes.size();
        const char32_t character = takeCharacter(bytes);
        const bool stray = byte >= 128 && bytes.size() == before - 1;
        const char32_t legacy = stray && byte < 160 ? from128[byte - 128u] : byte;
        text += utf8(stray ? legacy : character);
    }
    return text;
}

} // namespace

std::string decodeText(ByteSpan bytes) {
    // With no mark, UTF-16 shows by the zero half of each Latin letter.
    std::array<std::size_t, 2> zeros{};
    const std::size_t sampled = std::min<std::size_t>(bytes.size(), 64);
    for (std::size_t i = 0; i < sampled; ++i) zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    const bool bigEndian = asText(bytes).starts_with("\xfe\xff") || zeros[0] > zeros[1] + sampled / 4;
    const bool littleEndian = asText(bytes).starts_with("\xff\xfe") || zeros[1] > zeros[0] + sampled / 4;

    const std::string text =
        bigEndian || littleEndian ? fromUtf16(bytes, bigEndian) : fromUtf8OrWindows1252(asText(bytes));
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

} // namespace orrery

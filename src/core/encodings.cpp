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
    std::size_t copied = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<unsigned char>(bytes[i]);
        if (byte < 128) continue;
        std::string_view rest = bytes.substr(i);
        takeCharacter(rest);
        const std::size_t following = bytes.size() - rest.size() - i - 1;
        i += following;
        if (following > 0) continue;
        text += bytes.substr(copied, i - copied);
        text += utf8(byte < 160 ? from128[byte - 128u] : byte);
        copied = i + 1;
    }
    text += bytes.substr(copied);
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

    std::string text = bigEndian || littleEndian ? fromUtf16(bytes, bigEndian) : fromUtf8OrWindows1252(asText(bytes));
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

} // namespace orrery

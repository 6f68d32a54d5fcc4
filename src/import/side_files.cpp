#include "side_files.hpp"

#include <orrery/core/text.hpp>

#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>

#include <charconv>

namespace orrery {
namespace {

namespace fs = std::filesystem;

/// Lower case, for Latin, Greek and Cyrillic. The accents of Latin-1 go, since macOS stores them apart from letters.
char32_t folded(char32_t letter) {
    constexpr std::u32string_view bare = U"aaaaaaæceeeeiiiiðnooooo÷øuuuuyþ";
    const auto within = [&](char32_t first, char32_t last) { return letter >= first && letter <= last; };
    if (within('A', 'Z') || within(U'À', U'Þ') || within(U'Α', U'Ω') || within(U'А', U'Я')) letter += 32;
    if (within(U'Ѐ', U'Џ')) return letter + 80;
    if (within(U'à', U'þ')) return bare[letter - U'à'];
    if (within(U'Ā', U'ķ') || within(U'Ŋ', U'ŷ')) return letter | 1u;
    if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return letter + letter % 2;
    return letter == '+' ? ' ' : letter; // as URL decoders have it
}

/// The same for two spellings of one name.
std::u32string keyOf(std::string_view name) {
    std::u32string key;
    while (!name.empty()) {
        const char32_t letter = takeCharacter(name);
        if (letter < 0x300 || letter > 0x36f) key += folded(letter); // all but combining accents
    }
    return key;
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::uint8_t byte = 0;
        const char* digits = text.data() + i + 1;
        const bool isEscape =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += isEscape ? static_cast<char>(byte) : text[i];
        if (isEscape) i += 2;
    }
    return plain;
}

std::optional<Path> entryOf(const Path& folder, std::string_view name) {
    std::error_code error;
    if (Path exact = folder / pathOf(name); fs::exists(exact, error)) return exact;
    const std::u32string key = keyOf(name);
    std::optional<Path> first; // by name, since the order of a listing differs between machines
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        if (keyOf(textOf(entry->path().filename())) == key && (!first || entry->path() < *first)) first = entry->path();
    }
    return first;
}

std::optional<Path> follow(std::optional<Path> path, std::span<const std::string_view> steps) {
    for (const std::string_view step : steps) {
        if (path) path = entryOf(*path, step);
    }
    std::error_code ignored;
    if (!path || !fs::is_regular_file(*path, ignored)) return std::nullopt;
    return path->lexically_normal();
}

std::optional<Path> findSpelled(const std::string& reference, const Path& from) {
    const std::vector<std::string_view> steps = split(reference, "/\\");
    if (steps.empty()) return std::nullopt;
    const Path folder = from.parent_path();
    for (std::span<const std::string_view> tail = steps; !tail.empty(); tail = tail.subspan(1)) {
        if (tail.front().ends_with(':')) continue; // a drive, or "file:"
        if (std::optional<Path> found = follow(folder, tail)) return found;
    }

    // Where exporters and asset packs put textures.
    const std::string media = textOf(from.stem()) + ".fbm";
    const std::vector<std::vector<std::string_view>> usual{
        {media, steps.back()}, {"textures", steps.back()}, {"..", "textures", steps.back()}};
    for (const std::vector<std::string_view>& way : usual) {
        if (std::optional<Path> found = follow(folder, way)) return found;
    }

    // The author's machine comes last, so that a folder packs there as it does anywhere else.
    const Path absolute = pathOf(reference.substr(reference.starts_with("file://") ? 7 : 0));
    return absolute.is_absolute() ? follow(absolute, {}) : std::nullopt;
}

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    return text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

} // namespace

std::optional<Path> findSideFile(std::string_view reference, const Path& from) {
    const std::string text = decodeText(asBytes(unquoted(reference)));
    if (std::optional<Path> found = findSpelled(text, from)) return found;
    if (text.find('%') == std::string::npos) return std::nullopt;
    return findSpelled(decodeText(asBytes(unescaped(text))), from);
}

std::optional<Path> findSideImage(std::string_view reference, const Path& from) {
    std::optional<Path> found = findSideFile(reference, from);
    const std::string extension = found ? extensionOf(textOf(*found)) : "";
    const bool isUnread = extension == ".dds" || extension.starts_with(".tif") || extension == ".webp";
    if (found && !isUnread) return found;
    for (const char* other : {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".pcx"}) {
        if (std::optional<Path> twin = findSideFile(concat(withoutExtension(unquoted(reference)), other), from))
            return twin;
    }
    return found;
}

} // namespace orrery

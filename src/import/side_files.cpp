#include "side_files.hpp"

#include <orrery/core/text.hpp>

#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>

#include <charconv>

namespace orrery {
namespace {

namespace fs = std::filesystem;

/// Case folding for Latin, Greek and Cyrillic. Latin-1 accents are removed, since macOS stores names in decomposed
/// form.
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

/// A key that is equal for two spellings of the same name.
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

/// Takes the first match that the conversion may read, and remembers the first that it may not.
class SideFileSearch {
public:
    SideFileSearch(const Conversion& conversion, const Path& from) : conversion_(conversion), from_(from) {}

    std::optional<Path> find(std::string_view reference) {
        const std::string text = decodeText(asBytes(reference));
        if (std::optional<Path> found = findSpelled(text)) return found;
        if (text.find('%') == std::string::npos) return std::nullopt;
        return findSpelled(decodeText(asBytes(unescaped(text))));
    }

    std::optional<Path> forbidden;

private:
    std::optional<Path> reach(const Path& start, std::span<const std::string_view> steps) {
        std::optional<Path> found = follow(start, steps);
        if (!found || conversion_.mayRead(*found)) return found;
        if (!forbidden) forbidden = std::move(found);
        return std::nullopt;
    }

    std::optional<Path> findSpelled(const std::string& reference) {
        const std::vector<std::string_view> steps = split(reference, "/\\");
        if (steps.empty()) return std::nullopt;
        const Path folder = from_.parent_path();
        for (std::span<const std::string_view> tail = steps; !tail.empty(); tail = tail.subspan(1)) {
            if (tail.front().ends_with(':')) continue; // a drive, or "file:"
            if (std::optional<Path> found = reach(folder, tail)) return found;
        }

        // Where exporters and asset packs put textures.
        const std::string media = textOf(from_.stem()) + ".fbm";
        const std::vector<std::vector<std::string_view>> usual{
            {media, steps.back()}, {"textures", steps.back()}, {"..", "textures", steps.back()}};
        for (const std::vector<std::string_view>& way : usual) {
            if (std::optional<Path> found = reach(folder, way)) return found;
        }

        // The author's absolute path is tried last, so that a folder packs the same way on the author's machine as
        // anywhere else.
        const Path absolute = pathOf(reference.substr(reference.starts_with("file://") ? 7 : 0));
        return absolute.is_absolute() ? reach(absolute, {}) : std::nullopt;
    }

    const Conversion& conversion_;
    const Path& from_;
};

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    return text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

} // namespace

std::optional<Path> findSideFile(const Conversion& conversion, std::string_view reference, const Path& from) {
    SideFileSearch search{conversion, from};
    const std::optional<Path> found = search.find(unquoted(reference));
    return found ? found : search.forbidden;
}

std::optional<Path> findSideImage(const Conversion& conversion, std::string_view reference, const Path& from) {
    SideFileSearch search{conversion, from};
    std::optional<Path> found = search.find(unquoted(reference));
    const std::string extension = found ? extensionOf(textOf(*found)) : "";
    const bool prefersTwin = extension == ".dds" || extension.starts_with(".tif") || extension == ".webp";
    if (found && !prefersTwin) return found;
    for (const char* other : {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".pcx", ".webp"}) {
        if (std::optional<Path> twin = search.find(concat(withoutExtension(unquoted(reference)), other))) return twin;
    }
    return found ? found : search.forbidden;
}

} // namespace orrery

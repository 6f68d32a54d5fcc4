#include "paths.hpp"

#include <orrery/core/parse.hpp>

namespace orrery {

Path pathOf(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

std::string textOf(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string extensionOf(std::string_view name) {
    std::string extension{name.substr(withoutExtension(name).size())};
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension;
}

std::string_view withoutExtension(std::string_view name) {
    const std::size_t last = name.find_last_of("./\\");
    return last != std::string_view::npos && name[last] == '.' ? name.substr(0, last) : name;
}

bool isInFolder(std::string_view name, std::string_view folder) {
    return findName(folder, split(name, "/")).has_value();
}

} // namespace orrery

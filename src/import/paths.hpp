// The engine's paths are UTF-8, which is not what std::filesystem takes a string for on Windows.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace orrery {

using Path = std::filesystem::path;

Path pathOf(std::string_view utf8);

/// With forward slashes.
std::string textOf(const Path& path);

/// With its dot, and in lower case; empty where there is none.
std::string extensionOf(std::string_view name);

std::string_view withoutExtension(std::string_view name);

/// Whether one of the folders on the way to a file has this name, as `Assets::load` judges it.
bool isInFolder(std::string_view name, std::string_view folder);

} // namespace orrery

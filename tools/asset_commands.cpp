#include "asset_commands.hpp"

#include <orrery/core/detail/program.hpp>
#include <orrery/import/bake.hpp>
#include <orrery/import/pack.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

Packer thisWorker() {
    return {{detail::programPath(), "pack"}};
}

} // namespace

int packTool(int argc, const char* const* argv) {
    return detail::packCommand(argc, argv, thisWorker());
}

int fractureTool(int argc, const char* const* argv) {
    return detail::fractureCommand(argc, argv, thisWorker());
}

int decomposeTool(int argc, const char* const* argv) {
    return detail::decomposeCommand(argc, argv, thisWorker());
}

Result<std::string> loadAnyAsset(const std::string& path, Assets& assets, std::span<const detail::NamedPath> outputs) {
#ifdef _WIN32
    const std::size_t nameStart = path.find_last_of("/\\") + 1;
#else
    const std::size_t nameStart = path.rfind('/') + 1;
#endif
    // Nothing that is only looked at ships, so its side files may be anywhere on its drive.
    std::error_code ignored;
    const std::string root =
        std::filesystem::absolute(std::u8string{path.begin(), path.end()}, ignored).root_path().string();
    const Result<Converted> converted =
        convertAssetApart(thisWorker(), path.substr(0, nameStart), path.substr(nameStart), {root});
    if (!converted) return fail(converted.error());
    if (converted->files.empty()) {
        const Result<Bytes> bytes = readFile(path);
        if (!bytes) return fail(bytes.error());
        return fail(path, ": not an asset of a kind that is read; docs/assets.md lists them");
    }
    std::vector<detail::NamedPath> inputs{{"the asset", path}};
    for (const std::string& source : converted->sources)
        inputs.push_back({"the asset's file", (std::filesystem::path{path.substr(0, nameStart)} / source).string()});
    if (const Result<> apart = detail::checkOutputsDiffer(outputs, inputs); !apart) return fail(apart.error());
    if (const Result<> loaded = assets.load(converted->embedded()); !loaded) return fail(loaded.error());
    assets.compressTextures();
    return converted->files.back().name;
}

Id idOf(std::string_view file) {
    return Id::of(file.substr(0, file.rfind('.')));
}

} // namespace orrery

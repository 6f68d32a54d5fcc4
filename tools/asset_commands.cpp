#include "asset_commands.hpp"

#include <orrery/core/detail/program.hpp>
#include <orrery/import/pack.hpp>

#include <algorithm>

namespace orrery {
namespace {

Packer thisWorker() {
    return {{detail::programPath(), "pack"}};
}

} // namespace

int packTool(int argc, const char* const* argv) {
    return detail::packCommand(argc, argv, thisWorker());
}

Result<std::string> loadAnyAsset(const std::string& path, Assets& assets) {
#ifdef _WIN32
    const std::size_t nameStart = path.find_last_of("/\\") + 1;
#else
    const std::size_t nameStart = path.rfind('/') + 1;
#endif
    const Result<Converted> converted =
        convertAssetApart(thisWorker(), path.substr(0, nameStart), path.substr(nameStart));
    if (!converted) return fail(converted.error());
    if (converted->files.empty()) {
        const Result<Bytes> bytes = readFile(path);
        if (!bytes) return fail(bytes.error());
        return fail(path, ": not an asset of a kind that is read; docs/assets.md lists them");
    }
    if (const Result<> loaded = assets.load(converted->embedded()); !loaded) return fail(loaded.error());
    return converted->files.back().name;
}

Id idOf(std::string_view file) {
    return Id::of(file.substr(0, file.rfind('.')));
}

} // namespace orrery

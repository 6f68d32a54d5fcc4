// An input is an archive without its checksum.
#include "target.hpp"

#include <orrery/assets/archive.hpp>

#include <filesystem>

namespace orrery::fuzz {
namespace {

bool readArchive(ByteSpan input) {
    refusedByName(decodeArchive(input, "a.pack"), "a.pack");
    const Bytes archive = withChecksum(input);
    const Result<std::vector<EmbeddedFile>> files = decodeArchive(archive, "a.pack");
    if (refusedByName(files, "a.pack")) return false;
    for (const EmbeddedFile& file : *files) {
        const std::filesystem::path path{file.path};
        ORRERY_PROMISE(path.is_relative() && path.has_filename() && *path.begin() != "..");
        ORRERY_PROMISE(path.lexically_normal().native() == file.path);
        ORRERY_PROMISE(file.path.find('\0') == std::string_view::npos); // at which the system would cut it
    }
    ORRERY_PROMISE(taken(encodeArchive(*files)) == archive);
    return true;
}

Seeds archiveSeeds() {
    const std::vector<EmbeddedFile> files{{"a.png", "picture"}, {"models/.b/..c.glb", ""}, {"music/é.ogg", "tune"}};
    Seeds seeds;
    for (std::size_t count = 0; count <= files.size(); ++count) {
        Bytes& seed = seeds.emplace_back(taken(encodeArchive(std::span{files}.first(count))));
        seed.resize(seed.size() - sizeof(std::uint64_t));
    }
    return seeds;
}

const Registered archiveTarget{{"archive", readArchive, archiveSeeds}};

} // namespace
} // namespace orrery::fuzz

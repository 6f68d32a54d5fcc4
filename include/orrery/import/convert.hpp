/// Turns other people's formats into those that `Assets::load` reads. It is for the desktop only, and paths are UTF-8.
#pragma once

#include <orrery/core/files.hpp>

#include <string>
#include <vector>

namespace orrery {

struct Converted {
    struct File {
        std::string name; ///< relative to the folder, with forward slashes
        Bytes bytes;
    };

    /// The asset itself is the last, after the images that it names. None for a file that is no asset by itself.
    std::vector<File> files;

    /// Every file that was read, side files too, relative to the folder.
    std::vector<std::string> sources;

    /// For `Assets::load`. They point into `files`, from which music is then streamed.
    std::vector<EmbeddedFile> embedded() const;
};

/// Converts the file `name` of `folder`. What it can do without, such as a missing texture, is logged as a warning.
/// Other people's decoders run in this process, and a damaged file can crash them: see `convertAssetApart`.
Result<Converted> convertAsset(const std::string& folder, const std::string& name);

/// The program that converts a file on another's behalf.
struct Packer {
    std::vector<std::string> command; ///< the path of orrery-pack; or that of orrery, and "pack"
    int timeLimitSeconds = 60;
};

/// `convertAsset` in a new process, so that a crash or a hang is only an error. It waits for the result. Any thread may
/// call it, in a process with other threads and a GL context: the child is a fresh program, and not a fork.
Result<Converted> convertAssetApart(const Packer& packer, const std::string& folder, const std::string& name);

enum class AssetKind : std::uint8_t { none, model, image, sky, sound, music, map, font, shader, soundEvents };

/// What a file would become, going by its path within the folder. A .json file may yet prove to be no map.
AssetKind kindOfAsset(std::string_view name);

/// Such as "model".
std::string_view nameOf(AssetKind kind);

} // namespace orrery

/// Converts source assets to the run-time formats that `Assets::load` reads. It is for the desktop only, and paths are
/// UTF-8.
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

    /// The asset itself comes last, after the images that it refers to. The list is empty for a file that is not an
    /// asset by itself.
    std::vector<File> files;

    /// Every file that was read, side files too, relative to the folder.
    std::vector<std::string> sources;

    /// For `Assets::load`. They point into `files`, from which music is then streamed.
    std::vector<EmbeddedFile> embedded() const;
};

/// Converts the file `name` in `folder`. A problem that it can work around, such as a missing texture, is logged as a
/// warning. Third-party decoders run in this process, and a damaged file can crash them: see `convertAssetApart`.
///
/// It reads only what is in `folder`, and the folders and files that `allowed` names. To refer to any other file, by an
/// absolute path, by ".." or through a symbolic link, is an error.
Result<Converted> convertAsset(const std::string& folder, const std::string& name,
                               const std::vector<std::string>& allowed = {});

/// The program that runs conversions in a child process.
struct Packer {
    std::vector<std::string> command; ///< the path of orrery-pack; or that of orrery, and "pack"
    int timeLimitSeconds = 60;        ///< for each asset; a .lighting file, which is baked, has 60 times as long
};

/// `convertAsset` in a new process, so that a crash or a hang is only an error. It waits for the result. Any thread may
/// call it, in a process with other threads and a GL context: the child is a fresh program, and not a fork.
Result<Converted> convertAssetApart(const Packer& packer, const std::string& folder, const std::string& name,
                                    const std::vector<std::string>& allowed = {});

enum class AssetKind : std::uint8_t {
    none,
    model,
    image,
    sky,
    sound,
    music,
    map,
    font,
    shader,
    soundEvents,
    lighting,
    colorTable
};

/// The kind of asset that a file would become, judged by its path within the folder. A .json file may still turn out
/// not to be a map.
AssetKind kindOfAsset(std::string_view name);

/// Such as "model".
std::string_view nameOf(AssetKind kind);

} // namespace orrery

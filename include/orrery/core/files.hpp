/// Whole files on disk, and files built into the program. Paths are UTF-8.
#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace orrery {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Refuses a file of more than `maxBytes`.
Result<Bytes> readFile(const std::string& path, std::size_t maxBytes = 256 * mebibyte);

/// Replaces the file atomically: after a crash or a full disk it is the old file or the new one, whole.
Result<> writeFile(const std::string& path, ByteSpan bytes);

/// Fails as `writeFile` would, and changes nothing. Call it before work whose result would otherwise be lost.
Result<> checkWritable(const std::string& path);

/// Gives the contents of the file at a path.
using FileReader = std::function<Result<Bytes>(const std::string& path)>;

/// Makes a folder, and those above it, where they are missing.
Result<> makeFolder(const std::string& path);

/// A file that CMake's `orrery_embed` built into the program. It lives as long as the program.
struct EmbeddedFile {
    std::string_view path; ///< relative to the embedded folder, with forward slashes

    /// In a build for the web, those of music are null. The page fetches it once the game has started.
    std::string_view contents;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

Result<ByteSpan> readFile(EmbeddedFiles files, std::string_view path);

} // namespace orrery

/// Many files as one, which `orrery pack` writes and `Assets::loadArchive` loads. docs/formats.md gives the layout.
#pragma once

#include <orrery/core/files.hpp>

#include <vector>

namespace orrery {

inline constexpr std::size_t maxArchiveBytes = 1024 * mebibyte;
inline constexpr std::size_t maxArchiveFiles = 65536;
inline constexpr std::size_t maxArchivePathBytes = 1024;

/// Whether the bytes start as an archive does.
bool isArchive(ByteSpan bytes);

/// The files, in the order of their paths. They point into `bytes`.
Result<std::vector<EmbeddedFile>> decodeArchive(ByteSpan bytes, std::string_view name);

/// The same files give the same bytes, in whatever order they come. Paths are relative, with forward slashes, and all
/// different.
Result<Bytes> encodeArchive(EmbeddedFiles files);

} // namespace orrery

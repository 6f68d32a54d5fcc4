#pragma once

#include "paths.hpp"

#include <optional>

namespace orrery {

/// The file that `from` means by `reference`, which was written on someone else's machine. It may have either slash,
/// another letter case or encoding, a URL's escapes, and folders that are not here. Nearer and closer matches win.
std::optional<Path> findSideFile(std::string_view reference, const Path& from);

/// Failing that, an image of the same name in another format, since packs ship a PNG in place of the artist's PSD.
std::optional<Path> findSideImage(std::string_view reference, const Path& from);

} // namespace orrery

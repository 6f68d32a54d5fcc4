#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace orrery {

/// The child's half of `convertAssetApart`. Returns its exit status, or nothing where the arguments are not a worker's.
std::optional<int> serveAsWorker(std::span<const std::string_view> arguments);

} // namespace orrery

#pragma once

#include "message.hpp"
#include "options.hpp"

namespace orrery::scores {

/// Serves on this thread until SIGTERM or SIGINT, and then until every request that has begun has its answer.
/// `listening` is told the URL.
Result<> serveHttp(const Options& options, Service& service, const std::function<void(const std::string&)>& listening);

} // namespace orrery::scores

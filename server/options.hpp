#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace orrery::scores {

/// What the operator can set. docs/scores.md says what each is for.
struct Options {
    std::string host = "127.0.0.1";
    int port = 8080;
    std::string database = "scores.db";
    std::string site;
    std::vector<std::string> trustedProxies;
    int rateLimit = 60;
    int maxConnections = 2048;
    int maxBodyKib = 2048;
    int maxRunMinutes = 60;
    int verifyMilliseconds = 10000;
    int verifiers = 0; ///< one for each core
    int timeoutSeconds = 15;

    std::size_t maxBodyBytes() const { return static_cast<std::size_t>(maxBodyKib) * 1024; }
};

} // namespace orrery::scores

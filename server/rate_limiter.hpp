#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

namespace orrery::scores {

/// Gives each client a minute's worth of turns at once, which come back evenly. For one thread.
class RateLimiter {
public:
    static constexpr std::size_t maxClients = 100000;

    /// 0 is no limit.
    explicit RateLimiter(double perMinute) : secondsEach_(perMinute > 0 ? 60 / perMinute : 0) {}

    /// Takes a turn and returns 0, or returns the seconds until there is one.
    int take(const std::string& client, double now) {
        if (secondsEach_ == 0) return 0;
        if (now >= nextSweep_) {
            std::erase_if(restedAt_, [&](const auto& known) { return known.second <= now; });
            nextSweep_ = now + 10;
        }
        // Past the limit on memory, strangers share one allowance.
        double& restedAt = restedAt_[restedAt_.size() < maxClients || restedAt_.contains(client) ? client : ""];
        const double owed = std::max(restedAt - now, 0.0) + secondsEach_;
        if (owed > 60 + 1e-6) return static_cast<int>(std::ceil(owed - 60));
        restedAt = now + owed;
        return 0;
    }

private:
    double secondsEach_;
    double nextSweep_ = 0;
    std::map<std::string, double> restedAt_; ///< when each has all of its turns back
};

} // namespace orrery::scores

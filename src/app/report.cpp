#include "report.hpp"

namespace orrery {

detail::JsonObject runAsJson(std::string_view game, const Setup& setup, const RunSummary& run) {
    detail::JsonObject json;
    json.text("game", game).value("seed", setup.seed).value("level", setup.level);
    json.value("ticks", run.ticks)
        .value("score", run.score)
        .text("outcome", nameOf(run.outcome))
        .text("hash", toHex(run.hash));
    return json;
}

std::string runAsText(std::string_view game, const Setup& setup, const RunSummary& run) {
    return concat(game, ", seed ", setup.seed, setup.level > 0 ? concat(", level ", setup.level) : ", custom level",
                  ": ", nameOf(run.outcome), " at tick ", run.ticks, ", score ", run.score, ", hash ", toHex(run.hash));
}

} // namespace orrery

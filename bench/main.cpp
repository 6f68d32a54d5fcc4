#include "bench.hpp"

#include <orrery/core/detail/json.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/parse.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace bench {
namespace {

using Benchmark = orrery::Result<Report> (*)(std::vector<std::size_t>);
#ifdef ORRERY_PHYSICS_BENCHMARK_ONLY
const std::map<std::string_view, Benchmark> benchmarks{
    {"physics", rigidBodies}, {"ragdolls", ragdolls}, {"vehicles", vehicles}};
#else
const std::map<std::string_view, Benchmark> benchmarks{{"physics", rigidBodies},
                                                       {"ragdolls", ragdolls},
                                                       {"vehicles", vehicles},
                                                       {"swarm", swarm},
                                                       {"broadphase", broadphase},
                                                       {"entities", entities},
                                                       {"startup", startup},
                                                       {"asteroids", asteroids},
                                                       {"verify", verify},
                                                       {"games", games},
                                                       {"growth", growth},
                                                       {"characters", characters},
                                                       {"destruction", destruction},
                                                       {"posing", posing},
                                                       {"cloth", cloth},
                                                       {"shadows", shadows},
                                                       {"lods", lods}};
#endif

constexpr const char* help = R"(Times Orrery beside its peers, in one run.
Usage: orrery-bench NAME [--n N] [--json]

  NAME     swarm, characters, posing, physics, vehicles, ragdolls, cloth, broadphase, entities, startup, games,
           destruction, lods, shadows, asteroids, verify or growth
           (a build with ORRERY_RULES_ONLY has only those of physics; rooms and scores are programs of their own,
           orrery-bench-rooms and orrery-bench-scores)
  --n N    one size, from 1 to 10000000, in place of the usual ones; for physics, up to 100000 bodies
  --json   print the rows as JSON

Example:
  orrery-bench swarm --n 100000
)";

struct Request {
    Benchmark benchmark = nullptr;
    std::vector<std::size_t> sizes;
    bool json = false;
};

orrery::Result<Request> parse(const std::vector<std::string_view>& arguments) {
    Request request;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i] == "--json") {
            request.json = true;
        } else if (arguments[i] == "--n") {
            const std::string_view text = ++i < arguments.size() ? arguments[i] : "";
            const std::optional<std::int64_t> n = orrery::parseInteger(text);
            if (!n || *n < 1 || *n > 10000000) return orrery::fail("--n takes a size, not \"", text, "\"");
            request.sizes.push_back(static_cast<std::size_t>(*n));
        } else if (benchmarks.contains(arguments[i]) && request.benchmark == nullptr) {
            request.benchmark = benchmarks.at(arguments[i]);
        } else {
            return orrery::fail("\"", arguments[i], "\" was not expected");
        }
    }
    if (request.benchmark == nullptr) return orrery::fail("name a benchmark");
    return request;
}

std::string extrasOf(const Row& row) {
    std::string text;
    for (const auto& [name, count] : row.counts) text += fmt::format("  {}={}", name, count);
    for (const auto& [name, metres] : row.metres) text += fmt::format("  {}={:.4f}", name, metres);
    return text;
}

std::string asTable(const Report& report) {
    std::string table = fmt::format("{:<18} {:>8}  {:<18} {:>10} {:>10}\n", "scene", "n", "program", "ms", "/ orrery");
    for (const Row& row : report.rows) {
        const auto ours = std::find_if(report.rows.begin(), report.rows.end(), [&](const Row& other) {
            return other.scene == row.scene && other.n == row.n && other.program == "orrery";
        });
        const std::string ratio =
            ours != report.rows.end() ? fmt::format("{:.2f}", row.milliseconds / ours->milliseconds) : "";
        table += fmt::format("{:<18} {:>8}  {:<18} {:>10.3f} {:>10}{}\n", row.scene, row.n, row.program,
                             row.milliseconds, ratio, extrasOf(row));
    }
    for (const std::string& peer : report.skipped) table += peer + ": skipped, not installed\n";
    return table;
}

std::string asJson(const Report& report) {
    orrery::detail::Json rows = orrery::detail::Json::array();
    for (const Row& row : report.rows) {
        const double milliseconds = std::round(row.milliseconds * 1e4) / 1e4;
        rows.push_back({{"scene", row.scene}, {"n", row.n}, {"program", row.program}, {"ms", milliseconds}});
        for (const auto& [name, count] : row.counts) rows.back()[name] = count;
        for (const auto& [name, metres] : row.metres) rows.back()[name] = std::round(metres * 1e6) / 1e6;
    }
    return orrery::detail::jsonText({{"rows", rows}, {"skipped", report.skipped}}) + "\n";
}

int run(const std::vector<std::string_view>& arguments) {
    if (std::find(arguments.begin(), arguments.end(), "--help") != arguments.end()) {
        std::fputs(help, stdout);
        return 0;
    }
    const orrery::Result<Request> request = parse(arguments);
    if (!request) {
        orrery::logError(request.error().message, " (see --help)");
        return 2;
    }
    const orrery::Result<Report> report = request->benchmark(request->sizes);
    if (!report) {
        orrery::logError(report.error().message);
        return 1;
    }
    std::fputs((request->json ? asJson(*report) : asTable(*report)).c_str(), stdout);
    return 0;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a peer that throws should stop the run
    return bench::run({argv + 1, argv + argc});
}

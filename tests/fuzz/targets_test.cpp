#include "target.hpp"

#include <gtest/gtest.h>

#include <filesystem>

namespace orrery::fuzz {
namespace {

struct Fuzzed : testing::TestWithParam<Target> {};

TEST_P(Fuzzed, TakesItsSeedsAndSurvivesTheirHalvesAndItsFindings) {
    const Target& target = GetParam();
    const Seeds seeds = target.seeds();
    ASSERT_FALSE(seeds.empty());
    for (const Bytes& seed : seeds) {
        EXPECT_TRUE(target.run(seed)) << printable(asText(seed).substr(0, 200));
        target.run(ByteSpan{seed}.first(seed.size() / 2));
    }
    EXPECT_FALSE(target.run(Bytes(40, 0xff)));

    const std::string findings = concat("tests/fuzz/findings/", target.name);
    if (!std::filesystem::exists(concat(ORRERY_SOURCE, "/", findings))) return;
    for (const Bytes& finding : projectFiles(findings, "", SIZE_MAX)) target.run(finding);
}

INSTANTIATE_TEST_SUITE_P(Reader, Fuzzed, testing::ValuesIn(targets()),
                         [](const auto& each) { return std::string{each.param.name}; });

} // namespace
} // namespace orrery::fuzz

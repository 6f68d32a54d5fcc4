// The checks that the build itself makes.
#include <support/process.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

struct BuildChecks : testing::Test {
    Scratch scratch;

    Finished checkExactness(const std::string& code) const {
        const std::string object = scratch.path("rules.o");
        EXPECT_EQ(run({ORRERY_COMPILER, "-c", scratch.write("rules.cpp", code), "-o", object}).status, 0);
        return run({ORRERY_CMAKE, "-DNM=nm", "-DLIBRARY=" + object, "-P",
                    concat(ORRERY_SOURCE, "/cmake/CheckExactness.cmake")});
    }

    Finished checkLayers(const std::string& code) const {
        return run({ORRERY_CMAKE, "-DMODULE=world", "-DALLOWED=world;core", "-DFILES=" + scratch.write("a.cpp", code),
                    "-P", concat(ORRERY_SOURCE, "/cmake/CheckLayers.cmake")});
    }
};

TEST_F(BuildChecks, RulesThatCallLibmRandOrAClockAreRefusedByName) {
    const Finished finished = checkExactness(R"(
        #include <chrono>
        #include <cmath>
        #include <cstdlib>
        #include <ctime>
        double f(float x) {
            return std::sin(x) + pow(x, x) + rand() + time(nullptr) + std::chrono::steady_clock::now().time_since_epoch().count();
        })");
    EXPECT_NE(finished.status, 0);
    for (const char* name : {"calls sinf,", "calls pow,", "calls rand,", "calls time,", "steady_clock::now"})
        EXPECT_TRUE(contains(finished.err, name));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("rules.o")));
}

TEST_F(BuildChecks, ExactFunctionsAndNamesThatOnlyLookInexactPass) {
    const Finished finished = checkExactness(R"(
        #include <cmath>
        namespace exact { float sin(float); }
        extern "C" float cosine_table(float);
        float f(float x) { return std::sqrt(x) + std::fmod(x, 3.f) + std::floor(x) + exact::sin(x) + cosine_table(x); })");
    EXPECT_EQ(finished.status, 0) << finished.err;
}

TEST_F(BuildChecks, AModuleMayIncludeOnlyWhatIsBelowIt) {
    EXPECT_EQ(checkLayers("#include <orrery/core/id.hpp>\n#include <algorithm>\n").status, 0);
    EXPECT_TRUE(contains(checkLayers("#include <orrery/sim/input.hpp>\n").err, "sim:"));
    EXPECT_NE(checkLayers("#include \"../render/gl.hpp\"\n").status, 0);
    EXPECT_NE(checkLayers("#include <SDL.h>\n").status, 0);
}

TEST_F(BuildChecks, FastMathDoesNotCompile) {
    const Finished finished = run(
        {ORRERY_COMPILER, "-std=c++20", "-ffast-math", "-E", concat(ORRERY_SOURCE, "/include/orrery/core/math.hpp")});
    EXPECT_TRUE(contains(finished.err, "cannot be built with fast-math"));
}

} // namespace
} // namespace orrery::test

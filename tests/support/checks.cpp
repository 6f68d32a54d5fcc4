#include "checks.hpp"

#include <orrery/core/files.hpp>

#include <filesystem>

namespace orrery::test {

testing::AssertionResult contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    const auto text = [](Vec3 v) { return concat("(", v.x, ", ", v.y, ", ", v.z, ")"); };
    return testing::AssertionFailure() << text(actual) << " is not " << text(expected);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_TRUE(contains(text, from));
    return text.replace(text.find(from), from.size(), to);
}

bool fullCheck() {
    return std::getenv("ORRERY_FULL_CHECK") != nullptr; // NOLINT(concurrency-mt-unsafe): there is one thread
}

Scratch::Scratch() : folder_((std::filesystem::temp_directory_path() / "orrery-test-XXXXXX").string()) {
    EXPECT_NE(mkdtemp(folder_.data()), nullptr);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view contents) const {
    std::filesystem::create_directories(std::filesystem::path{path(name)}.parent_path());
    must(writeFile(path(name), asBytes(contents)));
    return path(name);
}

std::string readText(const std::string& path) {
    return std::string{asText(must(readFile(path)))};
}

} // namespace orrery::test

// Other people's glTF files, which are not in the repository. ORRERY_SAMPLES names a folder of them, in which each line
// of expected.tsv is a path, a kind, and what the file holds as JSON.
#include <support/checks.hpp>

#include <orrery/assets/gltf.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

namespace orrery::test {
namespace {

TEST(Samples, EachGltfFileHasTheTrianglesBoundsAndAnimationsThatAreListed) {
    const char* folder = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread
    if (folder == nullptr) GTEST_SKIP() << "ORRERY_SAMPLES names no folder of sample files";
    std::istringstream lines{readText(concat(folder, "/expected.tsv"))};
    int checked = 0;
    for (std::string line; std::getline(lines, line);) {
        const std::string path = line.substr(0, line.find('\t'));
        if (!path.ends_with(".glb") && !path.ends_with(".gltf")) continue;
        SCOPED_TRACE(path);
        const nlohmann::json expected = nlohmann::json::parse(line.substr(line.rfind('\t')));
        const Model model = must(loadGltf(concat(folder, "/", path)));
        EXPECT_EQ(model.triangles(), expected["triangles"].get<std::size_t>());
        EXPECT_EQ(model.animations.size(), expected["animations"].get<std::size_t>());
        ++checked;
        if (!expected.contains("bounds")) continue;
        const auto box = expected["bounds"].get<std::array<std::array<float, 3>, 2>>();
        EXPECT_TRUE(near(model.bounds().min, {box[0][0], box[0][1], box[0][2]}, 1e-4f));
        EXPECT_TRUE(near(model.bounds().max, {box[1][0], box[1][1], box[1][2]}, 1e-4f));
    }
    EXPECT_GT(checked, 0);
}

} // namespace
} // namespace orrery::test

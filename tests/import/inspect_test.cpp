#include "folder.hpp"

#include <support/process.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

namespace orrery::test {
namespace {

using Json = nlohmann::json;

constexpr const char* orrery = ORRERY_BIN "/orrery";

Json inspected(const std::string& path) {
    const Finished finished = run({orrery, "inspect", path, "--json"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
}

void expectFields(const Json& found, const Json& expected) {
    for (const auto& [key, value] : expected.items()) {
        ASSERT_TRUE(found.contains(key)) << key;
        if (key != "bounds") {
            EXPECT_EQ(found[key], value) << key;
            continue;
        }
        for (std::size_t i = 0; i < 6; ++i)
            EXPECT_NEAR(found[key][i / 3][i % 3].get<double>(), value[i / 3][i % 3].get<double>(), 1e-4);
    }
}

/// Each file by itself, and then as a game has it from the folder's archive.
void expectBeforeAndAfterPacking(const std::string& folder, const std::vector<std::pair<std::string, Json>>& rows) {
    const Scratch scratch;
    const Finished packed = run({orrery, "pack", folder, "--out", scratch.path("all.pack")});
    ASSERT_EQ(packed.status, 0) << packed.err;
    const Json archive = inspected(scratch.path("all.pack"));
    std::map<std::string, Json> loaded;
    for (const Json& asset : archive["assets"]) loaded[asset["kind"].dump() + asset["name"].get<std::string>()] = asset;

    for (const auto& [path, expected] : rows) {
        SCOPED_TRACE(path);
        expectFields(inspected(concat(folder, "/", path)), expected);
        expectFields(loaded[expected["kind"].dump() + path.substr(0, path.rfind('.'))], expected);
    }
}

using Inspect = AssetFolder;

TEST_F(Inspect, DescribesEachKindOfAssetAloneAndInAnArchive) {
    write("a.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 -1\no \"quad\"\nf 1 2 3 4\n");
    write("a.png", png({5, 7}));
    write("a.wav", asText(encodeWav({8000, 2, std::vector<std::int16_t>(12)})));
    write("a.fnt", "common lineHeight=8\npage id=0 file=a.png\nchar id=65\nchar id=66\n");
    write("a.tmx",
          "<map width='2' height='1' tilewidth='8' tileheight='8'><layer><data encoding='csv'>0,3</data></layer>"
          "<objectgroup><object/><object/></objectgroup></map>");
    expectBeforeAndAfterPacking(
        folder, {{"a.obj", R"({"kind":"model","triangles":2,"bounds":[[0,0,-1],[2,3,0]],"animations":0})"_json},
                 {"a.png", R"({"kind":"image","width":5,"height":7})"_json},
                 {"a.wav", R"({"kind":"sound","channels":2,"sample_rate":8000,"frames":6})"_json},
                 {"a.fnt", R"({"kind":"font","glyphs":2})"_json},
                 {"a.tmx", R"({"kind":"map","width":2,"height":1,"tiles":1,"objects":2})"_json}});
    EXPECT_TRUE(contains(run({orrery, "inspect", folder + "/a.png"}).out, "a.png: image\n  width: 5\n"));
}

TEST_F(Inspect, RefusesWhatIsNoAsset) {
    EXPECT_TRUE(refused(run({orrery, "inspect", write("a.txt", "words")}), 1, "a.txt: not an asset"));
    EXPECT_TRUE(refused(run({orrery, "inspect", write("a.pack", "ORRERYPK")}), 1, "a.pack: it is cut short"));
    EXPECT_TRUE(refused(run({orrery, "inspect", scratch.path("absent.png")}), 1, "cannot read"));
    EXPECT_TRUE(refused(run({orrery, "inspect"}), 2, "name a file"));
}

TEST_F(Inspect, TheViewerShowsImportedModelsAndMaps) {
    write("a.png", png({8, 8}));
    write("a.mtl", "newmtl red\nKd 1 0 0\n");
    write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl red\nf 1 2 3 4\n");
    write("a.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><imagelayer><image "
                   "source='a.png'/></imagelayer></map>");
    const std::string picture = scratch.path("picture.png");
    for (const char* name : {"/a.obj", "/a.tmx"}) {
        const Finished finished = run({"env", "ORRERY_HOME=" + scratch.path("home"), orrery, "view", folder + name,
                                       "--headless", "--size", "160x120", "--screenshot", picture});
        ASSERT_EQ(finished.status, 0) << finished.err;
        const Pixel middle = must(decodeImage(must(readFile(picture)), picture)).at(80, 60);
        EXPECT_GT(middle.r, middle.g + 80) << name;
    }
}

// ORRERY_SAMPLES names a folder of other people's files, which are not in the repository. Each line of its expected.tsv
// is a path, a kind, and what the file holds as JSON.
TEST(Samples, EachFileHoldsWhatIsListedBeforeAndAfterPacking) {
    const char* folder = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread
    if (folder == nullptr) GTEST_SKIP() << "ORRERY_SAMPLES names no folder of sample files";
    std::istringstream lines{readText(concat(folder, "/expected.tsv"))};
    std::vector<std::pair<std::string, Json>> rows;
    for (std::string path, kind, fields;
         std::getline(lines, path, '\t') && std::getline(lines, kind, '\t') && std::getline(lines, fields);) {
        if (path != "path") rows.emplace_back(path, Json::parse(fields)).second["kind"] = kind;
    }
    ASSERT_FALSE(rows.empty());
    expectBeforeAndAfterPacking(folder, rows);
}

} // namespace
} // namespace orrery::test

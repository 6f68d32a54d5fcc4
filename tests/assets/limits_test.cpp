// What docs/limits.md promises of the readers that a game links: a refusal that names the limit, and takes little
// memory.
#include <support/allocations.hpp>
#include <support/checks.hpp>

#include <orrery/assets/archive.hpp>
#include <orrery/assets/font.hpp>
#include <orrery/assets/gltf.hpp>
#include <orrery/assets/synth.hpp>
#include <orrery/assets/tile_map.hpp>
#include <orrery/core/ini.hpp>
#include <orrery/sim/replay.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

/// Whether `read` refuses the file with that message, having asked for no more memory than that in all.
template <class Read>
testing::AssertionResult refusesWithin(std::size_t mebibytes, Read read, std::string_view file, std::string_view part) {
    const AllocationCounter allocations;
    const auto result = read(asBytes(file), "a");
    if (allocations.bytes() > mebibytes * mebibyte)
        return testing::AssertionFailure() << "it allocated " << allocations.bytes() << " bytes";
    return failsWith(result, part);
}

Result<Model> decodeGltf(ByteSpan bytes, const std::string& name) {
    return loadGltf(name, [&](const std::string& path) -> Result<Bytes> {
        return path == name ? Bytes{bytes.begin(), bytes.end()} : Bytes(65536);
    });
}

Result<Font> decodeBmFont(ByteSpan bytes, const std::string& name) {
    return loadBitmapFont(name, [&](const std::string&) -> Result<Bytes> { return Bytes{bytes.begin(), bytes.end()}; });
}

TEST(Limits, AFileThatIsTooLargeIsNotRead) {
    const Scratch scratch;
    const std::string path = scratch.write("large", "");
    std::filesystem::resize_file(path, 256 * mebibyte + 1);
    const AllocationCounter allocations;
    EXPECT_TRUE(failsWith(readFile(path), "larger than the limit of 268435456 bytes"));
    EXPECT_TRUE(failsWith(loadReplay(path), "larger than the limit of 67108864 bytes"));
    EXPECT_LT(allocations.bytes(), mebibyte);
    EXPECT_TRUE(failsWith(readFile("/dev/zero", 100000), "larger than the limit of 100000 bytes"));
}

TEST(Limits, OfAReplay) {
    const auto with = [](auto change) {
        Replay replay;
        change(replay);
        return std::string{asText(encodeReplay(replay))};
    };
    for (const std::string& file : {with([](Replay& it) { it.game.resize(Replay::maxNameBytes + 1); }),
                                    with([](Replay& it) { it.setup.options.resize(Replay::maxOptions + 1); }),
                                    with([](Replay& it) { it.checkpoints.resize(24 * 60 * 60 + 2); })})
        EXPECT_TRUE(refusesWithin(1, decodeReplay, file, "a number out of range"));
    const std::string level = with([](Replay& it) { it.setup.customLevel.resize(Replay::maxCustomLevelBytes + 1); });
    EXPECT_TRUE(refusesWithin(1, decodeReplay, level, "its level is larger than the limit of 4194304 bytes"));
}

TEST(Limits, OfAnIniFile) {
    EXPECT_TRUE(refusesWithin(1, Ini::decode, std::string(Ini::maxBytes + 1, 'a'), "limit of 1048576 bytes"));
    EXPECT_TRUE(refusesWithin(24, Ini::decode, std::string(Ini::maxBytes, '\n'), "limit of 65536 lines"));
    EXPECT_EQ(must(Ini::decode(asBytes(std::string(65536, '\n')), "a")).lines().size(), 65536);

    // Looking past each of these quotes to the end of the line would take hours.
    const std::string quotes = "\"" + repeated("\"x", 250000);
    const Ini ini = must(Ini::decode(asBytes("Key=" + quotes + std::string(500000, ' ')), "a"));
    EXPECT_TRUE(ini.lines()[0].value == quotes);
}

TEST(Limits, OfARecipe) {
    const auto refuses = [](const std::string& text, std::string_view part) {
        return refusesWithin(160, decodeRecipe, text, part);
    };
    EXPECT_TRUE(refuses(repeated("[a]\n", 65), "a:65: a recipe has 64 sections at most"));
    EXPECT_TRUE(refuses("[a]\nnotes = " + repeated("C4/", 9), "a chord has 8 notes at most"));
    EXPECT_TRUE(refuses("[a]\nnotes = x*1025", "must repeat 1 to 1024 times"));
    EXPECT_TRUE(refuses("$a = C4/E4*1024\n[a]\nnotes = $a*49", "more than 100000 notes"));
    EXPECT_TRUE(refuses(repeated("[a]\nseconds = 600\n", 13), "add up to more than 7200 seconds"));
    EXPECT_TRUE(
        refuses("$a = .*1024\n" + repeated("$b = $a*64\n", 60000), "a:17: a recipe's tracks and patterns have"));
}

TEST(Limits, OfTheMapsThatRulesRead) {
    const std::string start = R"({"width":4096,"height":4097,"tilewidth":1,"tileheight":1,"layers":[)";
    const auto objects = [&](std::string_view object, std::size_t count) {
        return start + R"({"type":"objectgroup","objects":[)" + repeated(object, count) + "{}]}]}";
    };
    EXPECT_TRUE(refusesWithin(1, decodeTiledJson, std::string(4 * mebibyte + 1, ' '), "limit of 4194304 bytes"));
    EXPECT_TRUE(refusesWithin(1, decodeTiledJson, start + R"({"type":"tilelayer"}]})", "limit of 16777216 cells"));
    EXPECT_TRUE(refusesWithin(4, decodeTiledJson, objects("{},", 300000), "limit of 262144 objects and lists"));
    EXPECT_TRUE(refusesWithin(24, decodeTiledJson, objects("0,", 200000), "expected an object"));
}

TEST(Limits, OfAPackedMap) {
    Bytes bytes{'O', 'R', 'R', 'E', 'R', 'Y', 'T', 'M', 1, 0, 0, 0, 1, 1, 1, 0}; // of one cell, up to a layer's tiles
    ByteWriter{bytes}.varint(TileMap::maxCells);
    EXPECT_TRUE(refusesWithin(1, decodeTileMap, asText(bytes), "cut short"));
    ++bytes[16];
    EXPECT_TRUE(refusesWithin(1, decodeTileMap, asText(bytes), "limit of 16777216 cells"));
}

TEST(Limits, OfAnArchive) {
    Bytes bytes = must(encodeArchive({}));
    bytes[14] = 1; // in the number of files
    EXPECT_TRUE(refusesWithin(1, decodeArchive, asText(bytes), "cut short"));
    bytes[12] = 1;
    EXPECT_TRUE(refusesWithin(1, decodeArchive, asText(bytes), "65537 files is over the limit of 65536"));
    const std::string path(maxArchivePathBytes + 1, 'a');
    EXPECT_TRUE(failsWith(encodeArchive(std::vector<EmbeddedFile>{{path, ""}}), "cannot be a path"));
}

TEST(Limits, OfABitmapFont) {
    EXPECT_TRUE(refusesWithin(16, decodeBmFont, repeated("char\n", 500000), "more than 65536 characters"));
    EXPECT_TRUE(refusesWithin(1, decodeBmFont, "page id=64", "more than 64 pages"));
    EXPECT_TRUE(refusesWithin(8, decodeBmFont, repeated("a\n", 1000000), "not a BMFont file"));
    using namespace std::string_literals;
    EXPECT_TRUE(refusesWithin(4, decodeBmFont, "BMF\3\3\0\0\x10\0"s + repeated("a\0"s, 0x80000), "more than 64 pages"));
}

TEST(Limits, OfAnImage) {
    const Bytes tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x20, 0, 0x20, 32, 0, 1, 2, 3, 4}; // 8192 by 8192
    EXPECT_TRUE(refusesWithin(1, decodeImage, asText(tga), "the file is cut short"));

    Bytes png = encodePng(Image{{1024, 1024}});
    EXPECT_EQ(must(decodeImage(png, "a")).size(), Int2{1024});
    for (const std::size_t side : {18u, 22u}) std::swap(png[side], png[side + 1]); // now 4 by 4, with all of its data
    EXPECT_TRUE(refusesWithin(1, decodeImage, asText(png), "the image is damaged (it holds more data than its size)"));
    png[17] = png[21] = 1;
    EXPECT_TRUE(refusesWithin(1, decodeImage, asText(png), "65540x65540 pixels is over the limit of 8192"));
}

TEST(Limits, AnOggFileThatClaimsMoreThanItHoldsTakesLittleMemory) {
    std::string ogg = readText(ORRERY_SOURCE "/games/droid-runner/assets/music/title.ogg");
    const auto cutAfter = [&](std::size_t bytes, std::uint32_t claimedFrames) {
        // The last page holds the length, and is taken for the last only if its checksum is right.
        const std::size_t page = ogg.find("OggS", bytes);
        std::string file = ogg.substr(0, ogg.find("OggS", page + 1));
        const auto put = [&](std::size_t at, std::uint32_t number) {
            for (std::size_t i = 0; i < 4; ++i) file[page + at + i] = static_cast<char>(number >> (8 * i));
        };
        put(6, claimedFrames);
        put(22, 0);
        std::uint32_t checksum = 0;
        for (const std::uint8_t byte : asBytes(file).subspan(page)) {
            checksum ^= std::uint32_t{byte} << 24;
            for (int bit = 0; bit < 8; ++bit) checksum = checksum << 1 ^ (checksum >> 31) * 0x04c11db7;
        }
        put(22, checksum);
        return file;
    };
    EXPECT_TRUE(refusesWithin(4, decodeOgg, cutAfter(8000, 64 * mebibyte), "cut short, or damaged"));
    EXPECT_TRUE(refusesWithin(4, decodeOgg, cutAfter(8000, 64 * mebibyte + 1), "too long for an effect"));
}

TEST(Limits, OfAModel) {
    const auto refuses = [](const std::string& members, std::string_view part, int count = 65536) {
        const std::string file =
            concat(R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],)",
                   R"("buffers":[{"uri":"b","byteLength":65536}],"bufferViews":[{"buffer":0,"byteLength":65536}],)",
                   R"("accessors":[{"componentType":5121,"type":"VEC3","count":)", count, "},",
                   R"({"bufferView":0,"componentType":5121,"type":"SCALAR","count":65536}],)", members, "}");
        return refusesWithin(8, decodeGltf, file, part);
    };
    const auto mesh = [](const std::string& primitive, std::size_t count) {
        return R"("meshes":[{"primitives":[)" + repeated(primitive + ",", count - 1) + primitive + "]}]";
    };
    const std::string plain = R"({"attributes":{"POSITION":0}})";
    EXPECT_TRUE(refuses(mesh(plain, 1), "accessor 0 is over the limit of 16777216 elements", 16777217));
    EXPECT_TRUE(refuses(mesh(plain, 257), "limit of 16777216 vertices"));
    EXPECT_TRUE(refuses(mesh(R"({"attributes":{"POSITION":0},"targets":[)" + repeated("{},", 255) + "{}]}", 1),
                        "limit of 16777216 vertices"));
    EXPECT_TRUE(refuses(mesh(R"({"attributes":{"POSITION":0},"indices":1})", 257), "limit of 16777216 vertices", 3));
    EXPECT_TRUE(refuses(mesh(R"({"attributes":{"POSITION":0,"NORMAL":0},"indices":1,"mode":5})", 513),
                        "limit of 33554432 triangles", 3));
    EXPECT_TRUE(refuses(mesh(plain, 1), "accessor 0 has more elements than the buffers have bytes", 16777216));
    const std::string channel = R"({"sampler":0,"target":{"node":0,"path":"scale"}})";
    EXPECT_TRUE(refuses(mesh(plain, 1) + R"(,"animations":[{"samplers":[{"input":1,"output":0}],"channels":[)" +
                            repeated(channel + ",", 341) + channel + "]}]",
                        "limit of 67108864 numbers"));
    EXPECT_TRUE(refuses(R"("extras":)" + std::string(64, '['), "nested deeper than the limit of 64"));
}

} // namespace
} // namespace orrery::test

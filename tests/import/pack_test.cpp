#include "folder.hpp"

#include <support/process.hpp>

#include <orrery/assets/archive.hpp>
#include <orrery/import/ogg_encoder.hpp>
#include <orrery/import/pack.hpp>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

constexpr const char* packer = ORRERY_BIN "/orrery-pack";

class Pack : public AssetFolder {
protected:
    Pack() {
        write("ship.mtl", "newmtl hull\nmap_Kd art/hull #1.png\n");
        write("art/hull #1.png", png({2, 2}));
        for (const char* name : {"ship.obj", "boat.obj"})
            write(name, "mtllib ship.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl hull\nf 1/1 2/1 3/1\n");
    }

    Finished packTo(const std::string& to, const Names& flags = {}) const {
        Names command{packer, folder, "--out", to};
        command.insert(command.end(), flags.begin(), flags.end());
        return run(command);
    }

    /// The real packer, but for one file, on which it runs a shell command first.
    static Packer workerThat(std::string_view does, std::string_view file) {
        return {{"sh", "-c", concat("if [ \"$3\" = ", file, " ]; then ", does, R"(; fi; exec "$0" "$@")"), packer}};
    }

    PackReport packWith(const Packer& packer) const {
        return pack({folder, out}, packer, [](std::size_t, std::size_t, const std::string&) {});
    }

    std::string out = scratch.path("game.pack");
};

TEST_F(Pack, AFolderBecomesOneArchiveThatAGameLoads) {
    write("music/theme.wav", asText(encodeWav({8000, 1, std::vector<std::int16_t>(4000)})));
    write("ship.png", png({3, 3}));
    write("glow.glsl", "// a shader");
    for (const char* junk : {"notes.txt", "ship.blend", "a.bin", "a.tsx", "data.json", "._ship.png", ".git/a.png"})
        write(junk, "{}");
    const Finished finished = packTo(out);
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(finished.err, "");
    EXPECT_TRUE(contains(finished.out, "[6/6] "));
    EXPECT_TRUE(contains(finished.out, "Packed 6 assets"));

    const Bytes bytes = must(readFile(out));
    Names names;
    for (const EmbeddedFile& file : must(decodeArchive(bytes, out))) names.emplace_back(file.path);
    EXPECT_EQ(names, (Names{"art/hull #1.png", "boat.glb", "glow.glsl", "music/theme.ogg", "ship.glb", "ship.png"}));
    must(assets.loadArchive(bytes, out));
    EXPECT_EQ(assets.models.find("boat")->images.at(0).at(0, 0), redPixel);
    EXPECT_EQ(assets.images.find("ship")->size(), Int2(3, 3));
    const ByteSpan music = assets.music.find("music/theme")->bytes;
    EXPECT_TRUE(music.data() > bytes.data() && music.data() < &bytes.back());
}

TEST_F(Pack, AColourTableIsPackedAndAMasterBesideItsExportIsNot) {
    write("warm.cube", "LUT_1D_SIZE 2\n0 0 0\n1 0.9 0.8\n");
    write("art/hull #1.exr", "never read");
    const Finished finished = packTo(out);
    ASSERT_EQ(finished.status, 0) << finished.err;
    must(assets.loadArchive(must(readFile(out)), out));
    ASSERT_NE(assets.colorTables.find("warm"), nullptr);
    EXPECT_EQ(assets.colorTables.find("warm")->curves.entries.at(1), Vec3(1, 0.9f, 0.8f));
}

TEST_F(Pack, TheSameFilesGiveTheSameBytesWhereverTheyAre) {
    ASSERT_EQ(packTo(out).status, 0);
    fs::copy(folder, scratch.path("elsewhere"), fs::copy_options::recursive);
    folder = scratch.path("elsewhere/");
    for (int i = 0; i < 2; ++i) ASSERT_EQ(packTo(folder + "inside.pack").status, 0);
    EXPECT_EQ(readText(folder + "inside.pack"), readText(out));
}

TEST_F(Pack, ADamagedFileCostsOneLineAndLeavesTheEarlierArchive) {
    ASSERT_EQ(packTo(out).status, 0);
    const std::string before = readText(out);
    write("new.png", png({1, 1}));
    write("broken.fbx", "Kaydara FBX Binary  ");
    EXPECT_TRUE(refused(packTo(out, {"--quiet"}), 1, "broken.fbx"));
    EXPECT_EQ(readText(out), before);
}

TEST_F(Pack, ADecoderThatCrashesOrHangsIsAnErrorForItsFileAlone) {
    const PackReport crashed = packWith(workerThat("ulimit -c 0; kill -SEGV $$", "boat.obj"));
    ASSERT_EQ(crashed.errors.size(), 1);
    EXPECT_TRUE(contains(crashed.errors[0].message, "boat.obj: its decoder crashed (signal 11)"));
    EXPECT_EQ(crashed.assets, 2);
    EXPECT_FALSE(fs::exists(out));

    Packer stuck = workerThat("exec sleep 300", "ship.obj");
    stuck.timeLimitSeconds = 1;
    EXPECT_TRUE(failsWith(convertAssetApart(stuck, folder, "ship.obj"), "ship.obj: its decoder was stopped after 1 s"));
    EXPECT_TRUE(failsWith(convertAssetApart({{scratch.path("absent")}}, folder, "ship.obj"), "cannot run"));
}

TEST_F(Pack, AnotherProcessGivesTheSameFilesSourcesAndWarnings) {
    const Converted here = must(convertAsset(folder, "ship.obj"));
    const Converted apart = must(convertAssetApart({{packer}}, folder, "ship.obj"));
    EXPECT_EQ(apart.sources, (Names{"ship.obj", "ship.mtl", "art/hull #1.png"}));
    EXPECT_EQ(must(encodeArchive(apart.embedded())), must(encodeArchive(here.embedded())));
    EXPECT_TRUE(must(convertAsset(folder, "ship.mtl")).files.empty());

    fs::remove(folder + "/art/hull #1.png");
    const Finished finished = packTo(out);
    EXPECT_EQ(finished.status, 0);
    EXPECT_TRUE(contains(finished.err, "boat.obj: the texture art/hull #1.png is missing"));
}

TEST_F(Pack, TwoFilesCannotBeOneAsset) {
    write("beep.wav", asText(encodeWav({8000, 1, {1, 2}})));
    write("beep.ogg", asText(must(encodeOgg({8000, 1, std::vector<std::int16_t>(800)}, 0))));
    const Finished finished = packTo(out, {"--quiet"});
    EXPECT_TRUE(refused(finished, 1, "beep.wav would both be the sound \"beep\""));
    EXPECT_TRUE(contains(finished.err, "beep.ogg and "));
}

TEST_F(Pack, WhatIsPastALimitIsRefusedBeforeAnyFileIsConverted) {
    const auto refusesAtOnce = [&](std::string_view part) {
        const Finished finished = packTo(out);
        EXPECT_EQ(finished.out, "") << part; // where each conversion is reported
        fs::remove_all(folder + "/more");
        return refused(finished, 1, part);
    };
    const auto writeOfSize = [&](const std::string& name, std::size_t bytes) {
        fs::resize_file(write(name, ""), bytes);
    };
    writeOfSize("more/vast.wav", 256 * mebibyte + 1);
    EXPECT_TRUE(refusesAtOnce("vast.wav: larger than the limit of 268435456 bytes"));
    for (int i = 0; i < 5; ++i) writeOfSize(concat("more/", i, ".ttf"), 250 * mebibyte);
    EXPECT_TRUE(refusesAtOnce("over an archive's limit of 1073741824"));
    std::string deep = "more/";
    while (deep.size() < maxArchivePathBytes) deep += std::string(200, 'a') + "/";
    write(deep + "a.glsl", "");
    EXPECT_TRUE(refusesAtOnce("a.glsl: its path is over the limit of 1024 bytes"));
    write("more/a\\b.glsl", "");
    EXPECT_TRUE(refusesAtOnce("cannot have a backslash"));

    // Each link counts as 256 files, and the folder has three more.
    write("more/0/data.json", "{}");
    for (int i = 0; i < 256; ++i) std::ofstream{concat(folder, "/more/0/", i, ".glsl")} << ' ';
    for (int i = 1; i < 256; ++i) fs::create_directory_symlink("0", concat(folder, "/more/", i));
    EXPECT_TRUE(refusesAtOnce("it has more assets than an archive's limit of 65536 files"));
}

TEST_F(Pack, AnInterruptionLeavesNothingBehind) {
    for (int i = 0; i < 200; ++i) std::ofstream{concat(folder, "/", i, ".glsl")} << ' ';
    const std::string place = scratch.path("place");
    must(makeFolder(place));
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
        Process process{{"env", "--default-signal", "TMPDIR=" + place, packer, folder, "--out", place + "/game.pack"}};
        for (int i = 0; i < 20000 && process.out().find("[3/") == std::string::npos; ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        process.signal(number);
        const int status = process.wait().status;
        if (!fs::remove(place + "/game.pack")) { // which a busy machine may have let it finish
            EXPECT_EQ(status, 128 + number);
        }
        EXPECT_TRUE(fs::is_empty(place)) << number;
    }
}

TEST_F(Pack, AnUnpackedFolderLosesOnlyTheStaleFilesThatWereWrittenThere) {
    const std::string to = folder + "/converted";
    write("converted/mine.png", "my own");
    write("old/gone.png", png({1, 1}));
    ASSERT_EQ(packTo(to, {"--unpacked"}).status, 0);
    ASSERT_TRUE(fs::exists(to + "/old/gone.png"));
    const fs::file_time_type written = fs::last_write_time(to + "/ship.glb");

    fs::remove(folder + "/old/gone.png");
    ASSERT_EQ(packTo(to, {"--unpacked"}).status, 0);
    EXPECT_FALSE(fs::exists(to + "/old"));
    EXPECT_EQ(fs::last_write_time(to + "/ship.glb"), written);

    write("mine.png", png({1, 1}));
    EXPECT_TRUE(refused(packTo(to, {"--unpacked", "--quiet"}), 1, "mine.png is in the way"));
    EXPECT_EQ(readText(to + "/mine.png"), "my own");
    fs::remove(to + "/mine.png");
    must(assets.loadFolder(to));
    EXPECT_EQ(assets.models.find("ship")->images.size(), 1);
}

TEST_F(Pack, WrongUsageAndWrongPlacesAreRefused) {
    EXPECT_TRUE(refused(run({packer, folder}), 2, "--out"));
    EXPECT_TRUE(refused(packTo(out, {"--timeout", "soon"}), 2, "--timeout"));
    EXPECT_TRUE(refused(packTo(out, {"--fast"}), 2, "--fast"));
    EXPECT_TRUE(refused(run({packer, scratch.path("absent"), "--out", out}), 1, "absent"));
    EXPECT_TRUE(refused(packTo(scratch.path("absent/game.pack")), 1, "cannot write"));
    EXPECT_TRUE(refused(packTo(folder + "/ship.obj"), 1, "an asset's extension"));
    EXPECT_TRUE(refused(packTo(folder, {"--unpacked"}), 1, "being packed"));
}

TEST_F(Pack, AnOutputThatNamesAnInputIsRefused) {
    const std::string library = folder + "/ship.mtl";
    const std::string lone = write("lone.png", png({1, 1}));
    fs::create_symlink(lone, scratch.path("link.pack"));
    const std::string before = readText(library) + readText(lone);
    for (const std::string& to : {folder + "/art/../ship.mtl", scratch.path("link.pack")})
        EXPECT_TRUE(refused(packTo(to), 1, "would overwrite an input")) << to;
    EXPECT_EQ(readText(library) + readText(lone), before);

    const std::string unpacked = scratch.path("unpacked");
    ASSERT_EQ(packTo(unpacked, {"--unpacked"}).status, 0);
    EXPECT_TRUE(
        refused(run({packer, unpacked + "/art", "--out", unpacked, "--unpacked"}), 1, "would overwrite an input"));
    EXPECT_TRUE(fs::exists(unpacked + "/art/hull #1.png"));
    for (int time = 0; time < 2; ++time) EXPECT_EQ(packTo(folder + "/game.pack").status, 0);
}

TEST(Archive, HasTheLayoutThatIsDocumentedWhateverTheOrderOfItsFiles) {
    const Bytes bytes = must(encodeArchive(std::vector<EmbeddedFile>{{"b", ""}, {"a/é", "xy"}}));
    using namespace std::string_view_literals;
    EXPECT_EQ(asText(bytes).substr(0, bytes.size() - 8),
              "ORRERYPK\1\0\0\0\2\0\0\0\4\0\0\0\2\0\0\0a/éxy\1\0\0\0\0\0\0\0b"sv);
    EXPECT_EQ(must(decodeArchive(bytes, "a")).at(0).contents, "xy");
    for (const char* path : {"", "/a", "a/../b", "a\\b", "b"})
        EXPECT_FALSE(encodeArchive(std::vector<EmbeddedFile>{{"b", ""}, {path, ""}})) << path;
    EXPECT_TRUE(failsWith(encodeArchive(std::vector<EmbeddedFile>{{"a\0.png"sv, ""}}), "cannot be a path"));
}

TEST(Archive, AnyChangedOrMissingByteIsRefused) {
    const Bytes whole = must(encodeArchive(std::vector<EmbeddedFile>{{"a.glsl", "one"}, {"b.glsl", "two"}}));
    const auto changed = [&](std::size_t at) {
        Bytes bytes = whole;
        bytes[at] ^= 0x40;
        return Assets{}.loadArchive(bytes, "game.pack");
    };
    for (std::size_t i = 0; i < whole.size(); ++i) {
        EXPECT_TRUE(failsWith(changed(i), "game.pack: "));
        EXPECT_FALSE(decodeArchive(ByteSpan{whole}.first(i), "game.pack"));
    }
    EXPECT_TRUE(failsWith(changed(8), "its version is 65"));
    EXPECT_TRUE(failsWith(changed(15), "over the limit"));
}

} // namespace
} // namespace orrery::test

// What version 1.0 stored opens, whole. The files are never edited, so each test works on a copy.
#include <server/tests/serving.hpp>

#include <orrery/app/online_scores.hpp>
#include <orrery/app/saves.hpp>
#include <orrery/assets/assets.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

std::string stored(std::string_view name) {
    return concat(ORRERY_SOURCE, "/tests/compat/1.0/", name);
}

struct Version1 : testing::Test {
    Scratch home;

    Version1() { std::filesystem::copy(stored("home"), home.folder(), std::filesystem::copy_options::recursive); }

    nlohmann::json orrery(Words words) const {
        words.insert(words.begin(), {"env", "ORRERY_HOME=" + home.folder(), concat(ORRERY_BIN, "/orrery")});
        words.emplace_back("--json");
        const Finished finished = run(words);
        EXPECT_EQ(finished.status, 0);
        EXPECT_EQ(finished.err, "");
        return nlohmann::json::parse(finished.out);
    }
};

TEST_F(Version1, ItsReplaysVerifyWithTheirScoresAndHashes) {
    for (const auto& [name, score, hash] : {std::tuple{"droid-runner", 7680, "30fd2ba39c7d4966"},
                                            {"tisado", 4152, "4a19683758e34477"},
                                            {"mishungerstanding", 18125, "4f71a2e102d5a781"},
                                            {"showroom", 11049, "0a6782ca5bc5b37c"},
                                            {"custom-level", 1440, "095340d289e74dc7"},
                                            {"options", 98, "7d63e1ab6b1d1fe9"}}) {
        const nlohmann::json verdict = orrery({"verify", stored(concat("replays/", name, ".replay"))});
        EXPECT_EQ(verdict.at("valid"), true) << name;
        EXPECT_EQ(verdict.at("score"), score) << name;
        EXPECT_EQ(verdict.at("hash"), hash) << name;
    }
}

TEST_F(Version1, ItsSettingsAreInForce) {
    const nlohmann::json settings = orrery({"settings", "tisado"});
    const nlohmann::json expected{{"Width", 800},
                                  {"Height", 480},
                                  {"FullScreen", true},
                                  {"Quality", "medium"},
                                  {"RenderScale", 0.75},
                                  {"MusicVolume", 35},
                                  {"PlayerName", "Zoë; \"Z\""},
                                  {"TiltCenter", -5},
                                  {"SoftFlashes", true},
                                  {"KeysJump", "J, Pad X"},
                                  {"StartLevel", 3}};
    for (const auto& [key, value] : expected.items()) EXPECT_EQ(settings.at(key), value) << key;
}

TEST_F(Version1, ItsScoresAndProgressAreThere) {
    Saves saves{home.path("tisado")};
    EXPECT_EQ(saves.takeProblems(), Words{});
    EXPECT_EQ(saves.progress("levels-won"), 1);
    EXPECT_EQ(saves.progress("stars"), 12);
    ASSERT_EQ(saves.scores(1).size(), 2);
    const auto described = [](const Score& s) {
        return concat(s.name, " ", s.score, " ", s.seed, " ", s.ticks, " ", nameOf(s.outcome), " ", s.rulesVersion, " ",
                      s.date);
    };
    EXPECT_EQ(described(saves.scores(1)[0]), "Zoë 1232 7 2136 lost 1 1798329600");
    EXPECT_EQ(described(saves.scores(1)[1]), "Ada 1154 8 1578 lost 1 1798333200");
    for (const Score& score : saves.scores())
        EXPECT_EQ(orrery({"verify", saves.replayPath(score)}).at("score"), score.score);
}

TEST_F(Version1, TheRunInItsOutboxReachesAServer) {
    const Server server{home.path("new.db")};
    OnlineScores online{"tisado", home.path("tisado")};
    online.useServer(server.url());
    EXPECT_EQ(online.waiting(), 1);
    EXPECT_TRUE(eventually([&] { return online.update(0), online.waiting() == 0; }));
    const nlohmann::json entry = server.board("game=tisado&version=1").at(0);
    EXPECT_EQ(entry.at("name"), "Ada");
    EXPECT_EQ(entry.at("score"), 1154);
}

TEST_F(Version1, ItsArchiveLoadsWithEveryKindOfAsset) {
    const Bytes bytes = must(readFile(stored("assets.pack")));
    Assets assets;
    must(assets.loadArchive(bytes, "assets.pack"));
    const auto the = []<class Asset>(const Shelf<Asset>& shelf, Id name) -> const Asset& {
        return *must(shelf.find(name) != nullptr ? Result<const Asset*>{shelf.find(name)} : fail("there is no ", name));
    };
    EXPECT_EQ(the(assets.models, "wedge").triangles(), 4);
    EXPECT_EQ(the(assets.images, "tiles").at(3, 1), (Pixel{0xff, 0x88, 0}));
    EXPECT_GT(the(assets.images, "photo").at(4, 4).r, 250);
    EXPECT_EQ(the(assets.skies, "skies/dawn").faces[0].size().x, 16);
    EXPECT_EQ(the(assets.sounds, "hit").frames(), 8820);
    EXPECT_EQ(the(assets.sounds, "sounds/chime").frames(), 4410);
    EXPECT_EQ(the(assets.soundEvents, "pickup").limit, 4);
    EXPECT_TRUE(asText(the(assets.music, "music/jingle").bytes).starts_with("OggS"));
    EXPECT_TRUE(contains(the(assets.shaders, "fade").source, "sceneColor"));
    EXPECT_FLOAT_EQ(the(assets.fonts, "fonts/small").width("AB"), 11 * 1.2f / 10);

    const TileMap& map = the(assets.maps, "maps/cave");
    EXPECT_EQ(map.layers.at(0).tiles, (std::vector<std::uint32_t>{1, 2, 0, 0, 1, 2}));
    EXPECT_EQ(map.layers.at(0).flips.at(4), TileMap::flipHorizontal);
    EXPECT_EQ(map.layers.at(0).tint.a, 0.5f);
    EXPECT_EQ(map.layers.at(1).stamps.size(), 1);
    EXPECT_EQ(map.objects.at(0).points, (std::vector<Vec2>{{1, 1}, {3, 1}}));
    EXPECT_EQ(map.properties.all.at(0).number, 9.5f);
    EXPECT_EQ(map.sheets.at(0).image, "tiles");
    EXPECT_EQ(map.tileInfos.at(0).animation.at(1).seconds, 0.25f);
}

using Version1Database = OnEachDatabase;
ORRERY_ON_DATABASES(Version1Database, "Sqlite", "Postgres");

TEST_P(Version1Database, IsServedWithItsEntriesReplaysRanksAndRemovals) {
    std::filesystem::copy(stored("scores.db"), scratch.path("scores.db"));
    if (postgres) {
        EXPECT_EQ(run({Server::program, "restore", scratch.path("scores.db"), "--database", database}).status, 0);
    }
    const Server server{database};
    EXPECT_EQ(server.board("game=tisado&version=1").at(0).at("date"), "2026-12-27T06:19:39Z");
    std::string entries;
    for (const char* board : {"game=tisado&version=1", "game=showroom&version=1&device=autopilot"}) {
        for (const nlohmann::json& entry : server.board(board))
            entries += nlohmann::json{entry.at("id"), entry.at("name"), entry.at("score"), entry.at("seed"),
                                      entry.at("device")}
                           .dump();
    }
    EXPECT_EQ(entries, R"([1,"Zoë",1232,7,"desktop"][2,"Ada",1154,8,"phone"][4,"Bot",11049,0,"autopilot"])");
    EXPECT_EQ(server.get("/api/v1/scores/4/replay").body, readText(stored("replays/showroom.replay")));

    const Answer again = server.postBytes(server.get("/api/v1/scores/2/replay").body);
    EXPECT_EQ(again.status, 200);
    EXPECT_EQ(again.json().at("rank"), 2);
    EXPECT_TRUE(isError(server.postBytes(readText(stored("replays/removed-from-the-server.replay"))), 422, "removed"));
    EXPECT_GT(server.post(ride(1)).json().at("id"), 4);
}

} // namespace
} // namespace orrery::test

#include "bouncers.hpp"

#include <support/checks.hpp>

#include <orrery/sim/playback.hpp>
#include <orrery/sim/recorder.hpp>

namespace orrery::test {
namespace {

struct Replays : testing::Test {
    RulesDescriptor rules = describe<Bouncers>({.name = "bouncers", .options = {{"Lives", 3, 1, 9}}});
    Replay replay = record(200);

    Replay record(std::uint32_t ticks) const {
        const auto sim = must(rules.start({.seed = maxSeed}));
        Recorder recorder{rules.name, *sim, Device::phone};
        while (sim->ticks() < ticks) {
            sim->step(Bouncers::scripted(sim->ticks()));
            recorder.record(*sim);
        }
        return recorder.replay(*sim);
    }

    /// Gives the replay `ticks` inputs, with `input` as that of `changedTick`.
    void rewrite(std::uint32_t ticks, std::uint32_t changedTick = 0, const Input& input = {}) {
        replay.inputs = {};
        for (std::uint32_t tick = 1; tick <= ticks; ++tick)
            replay.inputs.append(tick == changedTick ? input : Bouncers::scripted(tick - 1));
    }

    Mismatch mismatch() const { return must(must(verify(rules, replay)).mismatch); }

    bool accepts(ByteSpan bytes) const {
        const Result<Replay> decoded = decodeReplay(bytes, "file");
        const Result<Verdict> verdict = decoded ? verify(rules, *decoded) : fail("unreadable");
        return verdict && verdict->valid();
    }
};

TEST_F(Replays, ComeBackFromTheirBytesAndVerifyAtAnyLength) {
    for (const std::uint32_t ticks : {0u, 1u, 59u, 60u, 61u, 200u}) {
        const Replay original = record(ticks);
        const Replay decoded = must(decodeReplay(encodeReplay(original), "file"));
        EXPECT_EQ(encodeReplay(decoded), encodeReplay(original));
        EXPECT_EQ(decoded.device, Device::phone);
        const Verdict verdict = must(verify(rules, decoded));
        EXPECT_TRUE(verdict.valid()) << ticks;
        EXPECT_EQ(verdict.run, original.end);
    }
}

TEST_F(Replays, AChangedInputIsRefusedAtTheNextCheckpoint) {
    rewrite(200, 70, Input{}.hold(Action::primary));
    EXPECT_EQ(mismatch().tick, 120);
    EXPECT_TRUE(contains(mismatch().reason, "first differs from the replay at tick 120 (it agreed at tick 60)"));
}

TEST_F(Replays, EvenAnInputThatChangesNothingIsRefused) {
    rewrite(200, 190, Bouncers::scripted(189).setAxis(Axis::y, 1));
    EXPECT_EQ(mismatch().tick, 200);
}

TEST_F(Replays, AnInputThatTheGameLacksIsRefusedAtOnce) {
    rewrite(200, 70, Input{}.hold(9));
    EXPECT_TRUE(contains(mismatch().reason, "tick 70 uses an input that the game does not have"));
}

TEST_F(Replays, InputsThatStopEarlyOrGoOnPastTheEndAreRefused) {
    rewrite(120);
    EXPECT_TRUE(contains(mismatch().reason, "cut short: its inputs end at tick 120, but it claims 200"));
    rewrite(200, 10, Input{}.hold(Action::secondary));
    EXPECT_TRUE(contains(mismatch().reason, "the run is lost at tick 10"));
}

TEST_F(Replays, AFalseClaimIsRefusedAndTheTrueScoreGiven) {
    const std::int64_t score = std::exchange(replay.end.score, 9999);
    EXPECT_TRUE(contains(mismatch().reason, "claims a score of 9999"));
    EXPECT_EQ(must(verify(rules, replay)).run.score, score);
    replay.setup.seed = 1;
    EXPECT_EQ(mismatch().tick, 0);
}

TEST_F(Replays, AnotherGameOrANewerVersionIsNamed) {
    EXPECT_TRUE(failsWith(verify(describe<Bouncers>("other"), replay), "a replay of \"bouncers\", not of other"));
    Bytes bytes = encodeReplay(replay);
    bytes[8] = 2;
    EXPECT_TRUE(failsWith(decodeReplay(bytes, "file"), "file: the replay has format version 2"));
    replay.simulationVersion = 2;
    EXPECT_TRUE(failsWith(verify(rules, replay), "simulation version 2"));
}

TEST_F(Replays, AFileCutAnywhereSaysSo) {
    const Bytes bytes = encodeReplay(replay);
    for (std::size_t size = 1; size < bytes.size(); ++size)
        EXPECT_TRUE(failsWith(decodeReplay({bytes.data(), size}, "file"), "cut short")) << size;
    EXPECT_TRUE(failsWith(decodeReplay({}, "file"), "empty"));
    EXPECT_TRUE(failsWith(decodeReplay(asBytes("hello"), "file"), "not an Orrery replay"));
}

TEST_F(Replays, NoChangeOfOneBitGoesUnnoticed) {
    Bytes bytes = encodeReplay(record(61));
    ASSERT_TRUE(accepts(bytes));
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
        bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
        EXPECT_FALSE(accepts(bytes)) << "byte " << bit / 8 << ", bit " << bit % 8;
        bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    }
    bytes.push_back(0);
    EXPECT_FALSE(accepts(bytes));
}

TEST(InputTrack, GivesBackEveryChannel) {
    Random random{1};
    std::vector<Input> inputs;
    InputTrack track;
    for (Input input; inputs.size() < 2000; inputs.push_back(input), track.append(input)) {
        const Vec3 v = random.inBox({Vec3{-20000}, Vec3{20000}});
        if (random.chance(0.2f)) input.hold(random.below(Input::maxButtons), v.z > 0);
        if (random.chance(0.2f)) input.setAxis(random.below(Input::maxAxes), v.x / 15000);
        if (random.chance(0.2f)) input.setPointer(random.below(Input::maxPointers), v, v.z > 0);
    }
    const InputTrack decoded = must(InputTrack::decode(track.encode()));
    InputTrack::Reader reader{decoded};
    for (const Input& input : inputs) ASSERT_EQ(reader.next(), input);
    EXPECT_TRUE(reader.done());
}

TEST(InputTrack, ADayOfNothingIsFiveBytesAndMoreIsRefused) {
    InputTrack track;
    track.append({}, InputTrack::maxTicks);
    Bytes bytes = track.encode();
    EXPECT_EQ(bytes.size(), 5);
    bytes.insert(bytes.end(), {1, 1, 2});
    EXPECT_TRUE(failsWith(InputTrack::decode(bytes), "longer than the limit"));
    EXPECT_TRUE(failsWith(InputTrack::decode(Bytes{0xff, 0xff, 0xff, 0x7f, 0}), "longer than the limit"));
    EXPECT_TRUE(failsWith(InputTrack::decode(Bytes{1, 0, 1, 0}), "tick 2 is damaged"));
    EXPECT_TRUE(failsWith(InputTrack::decode(Bytes{1, 2, 0x80, 2}), "tick 1 is damaged"));
}

} // namespace
} // namespace orrery::test

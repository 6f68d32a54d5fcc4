#include <support/checks.hpp>

#include <orrery/audio/audio.hpp>
#include <orrery/core/exact.hpp>

#include <algorithm>

namespace orrery::test {
namespace {

struct Listening : testing::Test {
    struct Heard {
        int peak = 0;
        int hertz = 0;
    };

    Assets assets;
    Audio audio{assets};

    Listening() {
        Sound hum;
        for (int i = 0; i < 22050; ++i)
            hum.samples.push_back(
                static_cast<std::int16_t>(8000 * exact::sin(2 * pi * 500 * static_cast<float>(i) / 44100)));
        assets.sounds.add("hum", hum);
        must(audio.openLoopback());
    }

    /// The left channel of the next tenth of a second.
    Heard listen() {
        std::vector<std::int16_t> samples(std::size_t{2} * 4410);
        audio.listen(samples);
        Heard heard;
        for (std::size_t i = 2; i < samples.size(); i += 2) {
            heard.peak = std::max<int>(heard.peak, samples[i]);
            heard.hertz += samples[i - 2] < 10 && samples[i] >= 10 ? 10 : 0;
        }
        return heard;
    }
};

TEST_F(Listening, ASoundStartsInTheNextBuffer) {
    EXPECT_LE(listen().peak, 1);
    audio.play("hum");
    std::array<std::int16_t, 256> samples{};
    audio.listen(samples);
    EXPECT_GT(*std::max_element(samples.begin(), samples.end()), 1000);
}

TEST_F(Listening, PitchScalesTheFrequencyAndVolumeTheLevel) {
    audio.play("hum");
    const Heard plain = listen();
    EXPECT_NEAR(plain.hertz, 500, 10);
    for (int i = 0; i < 5; ++i) listen();

    audio.setVolume(0.5f);
    audio.play("hum", {.volume = 0.5f, .pitch = 2});
    const Heard changed = listen();
    EXPECT_NEAR(changed.hertz, 1000, 10);
    EXPECT_NEAR(changed.peak, plain.peak / 4.0, 30);
}

TEST_F(Listening, APauseHoldsASoundInItsPlace) {
    audio.play("hum");
    listen();
    audio.setPaused(true);
    for (int i = 0; i < 10; ++i) listen();
    EXPECT_LE(listen().peak, 1);
    audio.setPaused(false);
    EXPECT_NEAR(listen().hertz, 500, 10);
}

TEST_F(Listening, PastTheLimitTheOldestVoiceGivesWay) {
    audio.play("hum");
    for (std::size_t i = 1; i < Audio::maxVoices; ++i) audio.play("hum", {.volume = 0});
    EXPECT_GT(listen().peak, 1000);
    audio.play("hum", {.volume = 0});
    listen();
    EXPECT_LE(listen().peak, 1);
}

TEST(Audio, WithNoDeviceItStillNamesAMissingSoundOnce) {
    const Assets assets;
    Audio audio{assets};
    testing::internal::CaptureStderr();
    audio.play("jmup");
    audio.play("jmup");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: there is no sound named \"jmup\"\n");
}

} // namespace
} // namespace orrery::test

#include <support/checks.hpp>
#include <support/hearing.hpp>

#include <orrery/assets/sound_event.hpp>
#include <orrery/assets/synth.hpp>
#include <orrery/core/hash.hpp>

namespace orrery::test {
namespace {

Result<Recipe> recipe(std::string_view text) {
    return decodeRecipe(asBytes(text), "a.recipe");
}

Heard steady(Tone tone) {
    tone.sustain = 1;
    return Heard{synthesize(tone), 0, 0.05, 0.15};
}

TEST(Synth, AToneStartsAndEndsInSilence) {
    for (const Wave wave : {Wave::sine, Wave::square, Wave::saw, Wave::noise}) {
        const Sound sound = synthesize(
            Tone{.wave = wave, .fromHertz = wave == Wave::noise ? 8000.f : 440.f, .seconds = 1, .sustain = 1});
        EXPECT_EQ(sound.frames(), 44100);
        EXPECT_EQ(sound.samples.front(), 0);
        EXPECT_NEAR(sound.samples.back(), 0, 1);
        EXPECT_NEAR(Heard{sound}.peak(), 0.55, 0.07);
    }
}

TEST(Synth, SquareAndSawHaveTheirHarmonicsAndNoAliasWithin70Decibels) {
    constexpr double hertz = 2971;
    for (const Tone& tone :
         {Tone{.wave = Wave::saw, .fromHertz = hertz}, Tone{.wave = Wave::square, .fromHertz = hertz},
          Tone{.wave = Wave::square, .fromHertz = hertz, .duty = 0.04f}}) {
        const Heard heard = steady(tone);
        if (tone.duty == 0.5f) {
            EXPECT_NEAR(heard.at(3 * hertz), heard.at(hertz) / 3, 0.002);
        }
        for (int harmonic = 8; harmonic < 30; ++harmonic) EXPECT_LT(heard.at(harmonic * hertz), 0.5 * 3e-4) << harmonic;
    }
}

TEST(Synth, FiltersCutTwelveDecibelsAnOctave) {
    EXPECT_NEAR(steady({.fromHertz = 100, .lowPassHertz = 1000}).peak(), 0.5, 0.01);
    EXPECT_NEAR(steady({.fromHertz = 4000, .lowPassHertz = 1000}).peak(), 0.5 / 16, 0.003);
    EXPECT_NEAR(steady({.fromHertz = 250, .highPassHertz = 1000}).peak(), 0.5 / 16, 0.003);
    EXPECT_NEAR(steady({.fromHertz = 8000, .highPassHertz = 1000}).peak(), 0.5, 0.01);
}

TEST(Synth, TheEnvelopeRisesFallsHoldsAndReleasesAndTheEchoRepeats) {
    const Sound sound = synthesize(Tone{.fromHertz = 2000,
                                        .seconds = 0.6f,
                                        .attackSeconds = 0.1f,
                                        .decaySeconds = 0.3f,
                                        .sustain = 0.4f,
                                        .releaseSeconds = 0.2f});
    const auto level = [&](double seconds) { return Heard{sound, 0, seconds - 0.001, 0.002}.peak() / 0.5; };
    EXPECT_NEAR(level(0.05), 0.5 * (0.4 + 0.6 * 25 / 36), 0.02);
    EXPECT_NEAR(level(0.5), 0.4, 0.01);
    EXPECT_NEAR(level(0.7), 0.1, 0.01);
    const Sound echoed = synthesize(Tone{.seconds = 0.05f, .echoSeconds = 0.1f, .echoGain = 0.5f});
    EXPECT_NEAR(Heard(echoed, 0, 0.1).peak(), Heard{echoed}.peak() / 2, 1e-4);
}

TEST(Synth, WhatWouldClipIsScaledDown) {
    const Heard loud = steady({.volume = 3});
    EXPECT_NEAR(loud.at(440), 1, 0.01);
    EXPECT_LT(loud.at(1320), 1e-3);
}

TEST(Recipes, NotesHaveTheirPitchesTimesAndLengths) {
    const Recipe song = must(recipe("tempo = 60\nsteps = 2\nloop = on\n$a = A4 - . C#5/Bb2\n[tune]\nnotes = $a | "
                                    "$a-12\n[drum]\nhertz = 90\nnotes = x .*2 o\n"));
    std::string tones;
    for (const Tone& tone : song.tones)
        tones += concat(std::round(tone.fromHertz), "@", tone.startSeconds, "+", tone.seconds, " ");
    EXPECT_EQ(
        tones,
        "440@0+1 554@1.5+0.5 117@1.5+0.5 220@2+1 277@3.5+0.5 58@3.5+0.5 90@0+0.25 90@1.5+0.25 90@2+0.25 90@3.5+0.25 ");
    EXPECT_EQ(song.loopSeconds, 4);
    EXPECT_LT(song.tones[7].volume, song.tones[6].volume);
}

TEST(Recipes, WhatRingsPastTheEndOfALoopIsHeardAtItsStart) {
    const Sound sound =
        synthesize(must(recipe("loop = on\n[a]\nrelease = 0.2\nsustain = 1\npan = 1\nnotes = . . . A4")));
    EXPECT_EQ(sound.frames(), 22050);
    EXPECT_NEAR(Heard(sound, 1, 0, 0.01).peak(), 0.5, 0.02);
    EXPECT_EQ(Heard(sound, 0).peak(), 0);
}

TEST(Recipes, ReadTheSameFromAWebPageOrAWordProcessor) {
    const Recipe clean = must(recipe("[a]\nhertz = 440 to 220\nnotes = C4 - E4"));
    const Recipe pasted = must(recipe("[A]\r\nHertz = 440\u00a0To\u00a0220,0\r\nNotes = c4\u00a0– e4"));
    EXPECT_EQ(synthesize(pasted).samples, synthesize(clean).samples);
}

TEST(Recipes, AMistakeNamesItsLine) {
    EXPECT_TRUE(
        failsWith(recipe("[a]\n\nvolme = 1"), "a.recipe:3: there is no key \"volme\" here; did you mean volume?"));
    EXPECT_TRUE(failsWith(recipe("[a]\nhertz = 0 to 5"),
                          "a.recipe:2: hertz must be a number or \"A to B\", within 1 and 44100"));
    EXPECT_TRUE(failsWith(recipe("[a]\nwave = cosine"), "sine, square, saw or noise"));
    EXPECT_TRUE(failsWith(recipe("[a]\nnotes = C4 H4"), ":2: \"H4\" is not a note"));
    EXPECT_TRUE(failsWith(recipe("[a]\nnotes = $b"), "no line above defines $b"));
    EXPECT_TRUE(failsWith(recipe("$a = x*1024\n$b = $a*1024"), ":2: a track has 65536 steps at most"));
    EXPECT_TRUE(failsWith(recipe("tempo = 10\n[a]\nnotes = C4*999"), "longer than 600 seconds"));
    EXPECT_TRUE(failsWith(recipe("; nothing"), "it has no tone"));
}

TEST(Presets, EachSeedGivesAnotherSoundWithThePinnedBits) {
    Hasher all;
    for (const std::string_view preset : soundPresets()) {
        EXPECT_NE(must(presetRecipe(preset, 1)), must(presetRecipe(preset, 2)));
        for (std::uint64_t seed = 0; seed < 200; ++seed) must(recipe(must(presetRecipe(preset, seed))));
        const Sound sound = synthesize(must(recipe(must(presetRecipe(preset, 1)))));
        EXPECT_NEAR(Heard{sound}.peak(), 0.62, 0.19) << preset;
        all.add(sound.samples);
    }
    EXPECT_EQ(toHex(all.value()), "838f75ff569e8638");
}

TEST(SoundEvents, AreReadWithTheirRangesAndAMistakeNamesItsLine) {
    const auto read = [](std::string_view text) { return decodeSoundEvents(asBytes(text), "a.sounds"); };
    const auto [name, event] =
        must(read("[coin]\nsamples = a, b c\nPitch = 0,9 to 1.1\nvolume = 0.5\nbus = Menus\npriority = -2")).at(0);
    EXPECT_EQ(std::tie(name, event.samples), std::tuple("coin", std::vector<std::string>{"a", "b c"}));
    EXPECT_EQ(std::tie(event.pitch, event.volume, event.bus, event.priority),
              std::tuple(Vec2{0.9f, 1.1f}, Vec2{0.5f}, Bus::menus, -2));
    EXPECT_TRUE(failsWith(read("[coin]\nlimit = 1.5"), "a.sounds:2: limit must be a whole number"));
    EXPECT_TRUE(failsWith(read("[coin]\nloop = on"), "[coin] names no samples"));
    EXPECT_TRUE(failsWith(read("samples = a"), ":1: an event's [name] must come first"));
}

} // namespace
} // namespace orrery::test

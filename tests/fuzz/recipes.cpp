// Recipes of effects and of music, and sound events.
#include "target.hpp"

#include <orrery/assets/sound_event.hpp>
#include <orrery/assets/synth.hpp>

namespace orrery::fuzz {
namespace {

bool readRecipe(ByteSpan input) {
    Result<Recipe> recipe = decodeRecipe(input, "a.recipe");
    if (refusedByName(recipe, "a.recipe")) return false;
    ORRERY_PROMISE(!recipe->tones.empty() && recipe->loopSeconds <= Recipe::maxSeconds);
    for (const Tone& tone : recipe->tones)
        ORRERY_PROMISE(tone.startSeconds + tone.seconds + tone.releaseSeconds <= Recipe::maxSeconds);

    // Only a moment of it is played, for speed.
    constexpr float moment = 0.004f;
    recipe->tones = {recipe->tones.front(), recipe->tones.back()};
    recipe->loopSeconds = std::min(recipe->loopSeconds, moment);
    for (Tone& tone : recipe->tones) {
        for (float* seconds : {&tone.startSeconds, &tone.seconds, &tone.releaseSeconds})
            *seconds = std::min(*seconds, moment);
        tone.echoSeconds = std::min(tone.echoSeconds, moment / 8);
    }
    ORRERY_PROMISE(!synthesize(*recipe).samples.empty());
    return true;
}

bool readSoundEvents(ByteSpan input) {
    const auto events = decodeSoundEvents(input, "a.sounds");
    if (refusedByName(events, "a.sounds")) return false;
    for (const auto& [name, event] : *events)
        ORRERY_PROMISE(!event.samples.empty() && event.limit > 0 && event.pitch.x > 0 && event.pitch.y > 0);
    return true;
}

bool readSoundFile(ByteSpan input) {
    const bool isRecipe = readRecipe(input);
    return readSoundEvents(input) || isRecipe;
}

Seeds soundFileSeeds() {
    Seeds seeds = projectFiles("games", ".recipe");
    for (const Bytes& events : projectFiles("games", ".sounds")) seeds.push_back(events);
    for (const std::string_view preset : soundPresets()) seeds.push_back(bytesOf(taken(presetRecipe(preset, 1))));
    seeds.push_back(bytesOf("tempo = 90\nloop = on\n$a = C4/Eb4 - . x\n[b]\nnotes = $a+5*2 | o $a-12 F#3\n"));
    return seeds;
}

const Registered recipesTarget{{"recipes", readSoundFile, soundFileSeeds}};

} // namespace
} // namespace orrery::fuzz

#include "target.hpp"

#include <orrery/assets/sound.hpp>

namespace orrery::fuzz {
namespace {

bool readWav(ByteSpan input) {
    const Result<Sound> sound = decodeWav(input, "a.wav");
    if (refusedByName(sound, "a.wav")) return false;
    ORRERY_PROMISE(sound->sampleRate > 0 && (sound->channels == 1 || sound->channels == 2));
    ORRERY_PROMISE(sound->samples.size() == sound->frames() * static_cast<std::size_t>(sound->channels));
    ORRERY_PROMISE(sound->samples.size() <= input.size());

    const Sound again = taken(decodeWav(encodeWav(*sound), "b.wav"));
    ORRERY_PROMISE(again.sampleRate == sound->sampleRate && again.channels == sound->channels);
    ORRERY_PROMISE(again.samples == sound->samples);
    return true;
}

Seeds wavSeeds() {
    constexpr std::size_t encodingAt = 20;
    constexpr std::size_t bitsAt = 34;
    Seeds seeds;
    for (const int channels : {1, 2}) {
        for (const auto& [encoding, bits] : {std::pair{1, 8}, {1, 16}, {1, 24}, {1, 32}, {3, 32}}) {
            Bytes& seed =
                seeds.emplace_back(encodeWav({22050, channels, {0, 1, -1, 32767, -32768, 9, 8, 7, 6, 5, 4, 3}}));
            seed[encodingAt] = static_cast<std::uint8_t>(encoding);
            seed[bitsAt] = static_cast<std::uint8_t>(bits);
        }
    }
    return seeds;
}

const Registered wavTarget{{"wav", readWav, wavSeeds}};

} // namespace
} // namespace orrery::fuzz

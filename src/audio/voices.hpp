#pragma once

#include "device.hpp"

#include <orrery/audio/audio.hpp>

namespace orrery {

/// The sources that play effects, and the sounds that they play.
class Voices {
public:
    /// What an event has decided for one voice.
    struct Cue {
        Id name{};
        std::uint32_t sound = 0; ///< its position on the shelf
        float volume = 1;
        float pitch = 1;
        Bus bus = Bus::effects;
        bool loop = false;
        int priority = 0;
        int limit = 0;
        float duck = 1;
        float fullDistance = 1;
    };

    Voices();
    Voices(const Voices&) = delete;
    Voices& operator=(const Voices&) = delete;
    ~Voices();

    void upload(const Shelf<Sound>& sounds);

    VoiceId play(const Cue& cue, const Voice& voice);
    void adjust(VoiceId id, const Voice& voice);
    void stop(VoiceId id, float fadeSeconds);
    void stopAll(Bus bus);
    bool playing(VoiceId id) const;

    void setBus(Bus bus, float gain, bool paused);

    /// Moves the fades, and returns what the music's volume should be multiplied by.
    float update(float seconds);

private:
    struct Slot {
        ALuint source = 0;
        VoiceId id = VoiceId::none; ///< they count up, so the lowest is the oldest
        Cue cue;
        float volume = 1;
        float fade = 1;
        float fadePerSecond = 0;

        ALint state() const { return id != VoiceId::none ? sourceInteger(source, AL_SOURCE_STATE) : AL_STOPPED; }
        bool busy() const { return state() == AL_PLAYING || state() == AL_PAUSED; }
    };

    /// OpenAL places only mono sounds, so a stereo one is kept both ways.
    struct Buffers {
        std::array<ALuint, 2> wholeAndMono{};
        bool stereo = false;
        std::uint32_t revision = 0;
    };

    Slot* slotFor(const Cue& cue);
    void apply(Slot& slot, const Voice& voice);
    void applyGain(const Slot& slot) const;
    static void release(Slot& slot);

    std::array<Slot, Audio::maxVoices> slots_;
    std::vector<Buffers> buffers_;
    std::array<float, 4> busGains_{};
    std::uint32_t revision_ = 0;
    std::uint32_t started_ = 0;
};

} // namespace orrery

#pragma once

#include "device.hpp"

#include <orrery/assets/detail/music_stream.hpp>

#include <array>

namespace orrery {

/// Plays one piece of music from a ring of buffers, which is refilled once a frame. A cross-fade takes two.
class Deck {
public:
    Deck();
    Deck(const Deck&) = delete;
    Deck& operator=(const Deck&) = delete;
    ~Deck();

    /// It starts silent, at the next update.
    Result<> load(Id name, const Music& music, bool loop);

    /// At 0 it ends.
    void fadeTo(float level, float seconds);

    void update(float seconds, float gain, bool paused);

    /// None once it has ended.
    Id name() const { return name_; }
    float level() const { return name_ ? level_ : -1; }

private:
    static constexpr std::size_t bufferSamples = 8192; ///< eight of them ride out a stall of 0.7 s

    void unload();
    void refill();

    detail::MusicStream stream_;
    ALuint source_ = 0;
    std::array<ALuint, 8> buffers_{};
    std::size_t nextBuffer_ = 0;
    Id name_;
    bool loop_ = false;
    float level_ = 0;
    float target_ = 0;
    float levelPerSecond_ = 0;
};

} // namespace orrery

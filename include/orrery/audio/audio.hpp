#pragma once

#include <orrery/assets/assets.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace orrery {

struct Voice {
    float volume = 1;
    float pitch = 1; ///< 2 is an octave up, and twice as fast
};

/// Plays the sounds of an `Assets`, which must outlive it, through OpenAL. A program has one open at a time.
class Audio {
public:
    /// Past this many at once, a new sound takes the place of the oldest.
    static constexpr std::size_t maxVoices = 32;
    static constexpr int loopbackSampleRate = 44100;

    /// With no device: it takes every call, and is silent.
    explicit Audio(const Assets& assets);

    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio();

    /// Opens the system's output. On failure it stays silent.
    Result<> openDevice();

    /// Opens a device that plays into memory, when `listen` asks it to.
    Result<> openLoopback();

    /// Mixes the next stereo frames of a loopback device.
    void listen(std::span<std::int16_t> samples);

    /// It is heard in the next buffer that is mixed.
    void play(Id sound, const Voice& voice = {});

    /// While paused, sounds hold their place and new ones are dropped.
    void setPaused(bool paused);

    /// Of everything, from 0 to 1.
    void setVolume(float volume);

    /// Hands new and changed sounds to the device, which `play` would otherwise have to do.
    void update();

private:
    class Device;
    Result<> adopt(Result<std::unique_ptr<Device>> device);

    const Assets& assets_;
    std::unique_ptr<Device> device_;
    MissingAssets missing_;
    bool paused_ = false;
    float volume_ = 1;
};

} // namespace orrery

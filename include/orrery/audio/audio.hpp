#pragma once

#include <orrery/assets/assets.hpp>
#include <orrery/assets/detail/missing_assets.hpp>
#include <orrery/core/random.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace orrery {

/// How one sound is played. Volume and pitch multiply those of its event.
struct Voice {
    float volume = 1;
    float pitch = 1; ///< 2 is an octave up, and twice as fast
    float pan = 0;   ///< from -1 on the left to 1 on the right, for a sound with no position

    /// In the world. It is then heard from its side, fainter with distance, and higher as it comes nearer.
    std::optional<Vec3> position{};
    Vec3 velocity{0}; ///< in units a second

    bool loop = false;
};

/// A handle to a sound that is playing. Once that has ended, it is ignored.
enum class VoiceId : std::uint32_t { none };

/// Where sounds with a position are heard from.
struct Listener {
    Vec3 position{0};
    Quat rotation = noRotation;
    Vec3 velocity{0};
    float speedOfSound = 343; ///< in units a second; a lower one makes the Doppler shift stronger
};

/// Plays the sounds and music of an `Assets`, which must outlive it, through OpenAL. A program has one open at a time,
/// and one thread uses it.
class Audio {
public:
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

    /// Call once a frame. It streams the music, moves the fades, and hands new sounds to the device.
    void update(float seconds);

    // ---- Effects

    /// Plays the sound event of that name, or else the sound. It is heard in the next buffer that is mixed. Returns
    /// `none` where it is dropped: its bus is paused, or all voices play something of a higher priority.
    VoiceId play(Id name, const Voice& voice = {});

    /// For what moves or revs while it sounds.
    void adjust(VoiceId id, const Voice& voice);
    /// For an engine's hum: call it every frame. It adjusts the voice `id`, and starts one where that is not playing.
    void keepPlaying(VoiceId& id, Id name, const Voice& voice);
    void stop(VoiceId id, float fadeSeconds = 0.02f);
    bool playing(VoiceId id) const;

    /// Every voice of a bus. The app does this to the effects when a run starts.
    void stopAll(Bus bus);

    void setListener(const Listener& listener);

    // ---- Music

    /// Fades from what is playing to this. Asking for what is already playing changes nothing.
    void playMusic(Id name, float fadeSeconds = 1, bool loop = true);
    void stopMusic(float fadeSeconds = 1) { playMusic({}, fadeSeconds); }

    // ---- Buses

    /// A gain from 0 to 1.
    void setVolume(Bus bus, float volume);

    /// While paused, its sounds hold their place and new ones are dropped.
    void setPaused(Bus bus, bool paused);

private:
    struct Mixer;
    Result<> open(bool loopback);
    float gainOf(Bus bus) const;
    bool isPaused(Bus bus) const;
    void applyBuses();
    std::uint32_t chooseSample(std::uint32_t position, const SoundEvent& event);

    const Assets& assets_;
    std::unique_ptr<Mixer> mixer_;
    detail::MissingAssets missing_;
    Random random_;
    std::vector<std::uint32_t> lastSamples_; ///< by the event's position
    std::array<float, 4> volumes_{1, 1, 1, 1};
    std::array<bool, 4> paused_{};
    float duck_ = 1;
    Listener listener_;
    Id music_;
    bool musicLoops_ = true;
    std::optional<float> secondsToRetry_; ///< while the music is late
};

} // namespace orrery

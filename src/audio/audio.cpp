#include <orrery/audio/audio.hpp>

#include <orrery/core/assert.hpp>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

template <class Function> Function extension(const char* name) {
    return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

ALint stateOf(ALuint source) {
    ALint state = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state;
}

} // namespace

class Audio::Device {
public:
    /// Takes `device` over, even where it fails.
    static Result<std::unique_ptr<Device>> open(ALCdevice* device, const ALCint* attributes) {
        if (device == nullptr) return fail("there is no sound device");
        ALCcontext* context = alcCreateContext(device, attributes);
        if (context != nullptr) return std::make_unique<Device>(device, context);
        alcCloseDevice(device);
        return fail("the sound device cannot be set up");
    }

    Device(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {
        alcMakeContextCurrent(context);
        alGenSources(maxVoices, sources_.data());
    }

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    ~Device() {
        alDeleteSources(maxVoices, sources_.data());
        for (const Buffer& buffer : buffers_) alDeleteBuffers(1, &buffer.name);
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    ALCdevice* handle() const { return device_; }

    void upload(const Shelf<Sound>& sounds) {
        if (std::exchange(revision_, sounds.revision()) == sounds.revision()) return;
        buffers_.resize(sounds.entries().size());
        for (std::size_t i = 0; i < buffers_.size(); ++i) {
            const auto& [sound, revision] = sounds.entries()[i];
            Buffer& buffer = buffers_[i];
            if (std::exchange(buffer.revision, revision) == revision) continue;
            if (buffer.name == 0) alGenBuffers(1, &buffer.name);
            release(buffer.name);
            alBufferData(buffer.name, sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound.samples.data(),
                         static_cast<ALsizei>(sound.samples.size() * sizeof(std::int16_t)), sound.sampleRate);
        }
    }

    void play(std::uint32_t sound, const Voice& voice) {
        auto* source =
            std::find_if(sources_.begin(), sources_.end(), [](ALuint s) { return stateOf(s) != AL_PLAYING; });
        if (source == sources_.end()) source = sources_.begin();
        std::rotate(source, source + 1, sources_.end());

        const ALuint newest = sources_.back();
        alSourceStop(newest);
        alSourcei(newest, AL_BUFFER, static_cast<ALint>(buffers_[sound].name));
        alSourcef(newest, AL_GAIN, std::max(voice.volume, 0.f));
        alSourcef(newest, AL_PITCH, std::max(voice.pitch, 0.01f));
        alSourcePlay(newest);
    }

    void setPaused(bool paused) {
        for (const ALuint source : sources_) {
            if (paused) alSourcePause(source);
            if (!paused && stateOf(source) == AL_PAUSED) alSourcePlay(source);
        }
    }

private:
    struct Buffer {
        ALuint name = 0;
        std::uint32_t revision = 0;
    };

    /// A buffer cannot be filled while a source holds it.
    void release(ALuint buffer) {
        for (const ALuint source : sources_) {
            ALint held = 0;
            alGetSourcei(source, AL_BUFFER, &held);
            if (static_cast<ALuint>(held) != buffer) continue;
            alSourceStop(source);
            alSourcei(source, AL_BUFFER, 0);
        }
    }

    ALCdevice* device_;
    ALCcontext* context_;
    std::array<ALuint, maxVoices> sources_{}; ///< from the one that started longest ago
    std::vector<Buffer> buffers_;
    std::uint32_t revision_ = 0;
};

Audio::Audio(const Assets& assets) : assets_(assets) {}

Audio::~Audio() = default;

Result<> Audio::openDevice() {
    device_.reset();
    return adopt(Device::open(alcOpenDevice(nullptr), nullptr));
}

Result<> Audio::openLoopback() {
    device_.reset();
    if (alcIsExtensionPresent(nullptr, "ALC_SOFT_loopback") == ALC_FALSE)
        return fail("this OpenAL has no loopback device");
    constexpr std::array<ALCint, 7> format{ALC_FORMAT_CHANNELS_SOFT,
                                           ALC_STEREO_SOFT,
                                           ALC_FORMAT_TYPE_SOFT,
                                           ALC_SHORT_SOFT,
                                           ALC_FREQUENCY,
                                           loopbackSampleRate,
                                           0};
    return adopt(
        Device::open(extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr), format.data()));
}

Result<> Audio::adopt(Result<std::unique_ptr<Device>> device) {
    if (!device) return fail(device.error());
    device_ = std::move(*device);
    setVolume(volume_);
    update();
    return {};
}

void Audio::listen(std::span<std::int16_t> samples) {
    ORRERY_ASSERT(device_, "Audio::listen needs openLoopback first");
    extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(device_->handle(), samples.data(),
                                                              static_cast<ALCsizei>(samples.size() / 2));
}

void Audio::play(Id sound, const Voice& voice) {
    const std::uint32_t position = assets_.sounds.position(sound);
    if (position == IdMap::none) {
        missing_.report("sound", sound);
    } else if (device_ && !paused_) {
        update();
        device_->play(position, voice);
    }
}

void Audio::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused && device_) device_->setPaused(paused);
}

void Audio::setVolume(float volume) {
    volume_ = std::clamp(volume, 0.f, 1.f);
    if (device_) alListenerf(AL_GAIN, volume_);
}

void Audio::update() {
    if (device_) device_->upload(assets_.sounds);
}

} // namespace orrery

#include "device.hpp"

#include <AL/alext.h>

#include <array>

namespace orrery {
namespace {

template <class Function> Function extension(const char* name) {
    return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

/// Takes `device` over, even where it fails.
Result<std::unique_ptr<SoundDevice>> adopt(ALCdevice* device, const ALCint* attributes) {
    if (device == nullptr) return fail("there is no sound device");
    ALCcontext* context = alcCreateContext(device, attributes);
    if (context == nullptr) {
        alcCloseDevice(device);
        return fail("the sound device cannot be set up");
    }
    alcMakeContextCurrent(context);
    return std::make_unique<SoundDevice>(device, context);
}

} // namespace

Result<std::unique_ptr<SoundDevice>> SoundDevice::openOutput() {
    return adopt(alcOpenDevice(nullptr), nullptr);
}

Result<std::unique_ptr<SoundDevice>> SoundDevice::openLoopback(int sampleRate) {
    if (alcIsExtensionPresent(nullptr, "ALC_SOFT_loopback") == ALC_FALSE)
        return fail("this OpenAL has no loopback device");
    const std::array<ALCint, 7> format{
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, sampleRate, 0};
    return adopt(extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr), format.data());
}

SoundDevice::~SoundDevice() {
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
    alcCloseDevice(device_);
}

void SoundDevice::render(std::span<std::int16_t> stereoSamples) {
    extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(device_, stereoSamples.data(),
                                                              static_cast<ALCsizei>(stereoSamples.size() / 2));
}

ALint sourceInteger(ALuint source, ALenum name) {
    ALint value = 0;
    alGetSourcei(source, name, &value);
    return value;
}

void holdSource(ALuint source, bool paused) {
    const ALint state = sourceInteger(source, AL_SOURCE_STATE);
    if (paused && state == AL_PLAYING) alSourcePause(source);
    if (!paused && state == AL_PAUSED) alSourcePlay(source);
}

void fillBuffer(ALuint buffer, std::span<const std::int16_t> samples, int channels, int sampleRate) {
    alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), sampleRate);
}

} // namespace orrery

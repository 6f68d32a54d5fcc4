#pragma once

#include <orrery/core/result.hpp>

#include <AL/al.h>
#include <AL/alc.h>

#include <memory>
#include <span>

namespace orrery {

/// An OpenAL device, with a context that is current for as long as it lives.
class SoundDevice {
public:
    static Result<std::unique_ptr<SoundDevice>> openOutput();
    static Result<std::unique_ptr<SoundDevice>> openLoopback(int sampleRate);

    SoundDevice(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {}
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    /// Of a loopback device.
    void render(std::span<std::int16_t> stereoSamples);

private:
    ALCdevice* device_;
    ALCcontext* context_;
};

ALint sourceInteger(ALuint source, ALenum name);

/// A source that has stopped stays stopped.
void holdSource(ALuint source, bool paused);

void fillBuffer(ALuint buffer, std::span<const std::int16_t> samples, int channels, int sampleRate);

} // namespace orrery

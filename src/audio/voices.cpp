#include "voices.hpp"

#include <algorithm>

namespace orrery {
namespace {

std::vector<std::int16_t> monoOf(const Sound& stereo) {
    std::vector<std::int16_t> samples(stereo.frames());
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<std::int16_t>((stereo.samples[2 * i] + stereo.samples[2 * i + 1]) / 2);
    return samples;
}

} // namespace

Voices::Voices() {
    for (Slot& slot : slots_) alGenSources(1, &slot.source);
}

Voices::~Voices() {
    for (const Slot& slot : slots_) alDeleteSources(1, &slot.source);
    for (const Buffers& buffers : buffers_) alDeleteBuffers(2, buffers.wholeAndMono.data());
}

void Voices::upload(const Shelf<Sound>& sounds) {
    if (std::exchange(revision_, sounds.revision()) == sounds.revision()) return;
    buffers_.resize(sounds.entries().size());
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        const Sound& sound = sounds.entries()[i].asset;
        const std::uint32_t revision = sounds.entries()[i].revision;
        Buffers& buffers = buffers_[i];
        if (std::exchange(buffers.revision, revision) == revision) continue;
        if (buffers.wholeAndMono[0] == 0) alGenBuffers(2, buffers.wholeAndMono.data());
        for (Slot& slot : slots_) {
            if (slot.cue.sound == i) release(slot); // a buffer cannot be filled while a source holds it
        }
        buffers.stereo = sound.channels == 2;
        fillBuffer(buffers.wholeAndMono[0], sound.samples, sound.channels, sound.sampleRate);
        if (buffers.stereo) fillBuffer(buffers.wholeAndMono[1], monoOf(sound), 1, sound.sampleRate);
    }
}

void Voices::release(Slot& slot) {
    alSourceStop(slot.source);
    alSourcei(slot.source, AL_BUFFER, 0);
    slot.id = VoiceId::none;
}

/// The oldest of its own kind where that has reached its limit; else a free one; else the oldest of the lowest
/// priority.
Voices::Slot* Voices::slotFor(const Cue& cue) {
    for (Slot& slot : slots_) slot.id = slot.busy() ? slot.id : VoiceId::none;
    const auto isSame = [&](const Slot& slot) { return slot.id != VoiceId::none && slot.cue.name == cue.name; };
    const bool limited = std::count_if(slots_.begin(), slots_.end(), isSame) >= std::max(cue.limit, 1);
    const auto worth = [&](const Slot& slot) {
        return std::tuple{limited && !isSame(slot), slot.id != VoiceId::none, slot.cue.priority, slot.id};
    };
    Slot& least = *std::min_element(slots_.begin(), slots_.end(),
                                    [&](const Slot& a, const Slot& b) { return worth(a) < worth(b); });
    return least.id == VoiceId::none || least.cue.priority <= cue.priority ? &least : nullptr;
}

VoiceId Voices::play(const Cue& cue, const Voice& voice) {
    Slot* slot = slotFor(cue);
    if (slot == nullptr) return VoiceId::none;
    release(*slot);
    *slot = {slot->source, VoiceId{++started_}, cue};

    const Buffers& buffers = buffers_[cue.sound];
    const bool placed = voice.position || voice.pan != 0;
    alSourcei(slot->source, AL_BUFFER, static_cast<ALint>(buffers.wholeAndMono[placed && buffers.stereo ? 1 : 0]));
    alSourcei(slot->source, AL_LOOPING, cue.loop || voice.loop ? AL_TRUE : AL_FALSE);
    alSourcef(slot->source, AL_REFERENCE_DISTANCE, cue.fullDistance);
    apply(*slot, voice);
    alSourcePlay(slot->source);
    return slot->id;
}

void Voices::apply(Slot& slot, const Voice& voice) {
    // A pan is a place on the arc between the two speakers, which are 30 degrees to each side.
    const float side = std::clamp(voice.pan, -1.f, 1.f) / 2;
    const Vec3 position = voice.position.value_or(Vec3{side, 0, -std::sqrt(1 - side * side)});
    alSourcei(slot.source, AL_SOURCE_RELATIVE, voice.position ? AL_FALSE : AL_TRUE);
    alSourcef(slot.source, AL_ROLLOFF_FACTOR, voice.position ? 1 : 0);
    alSourcefv(slot.source, AL_POSITION, &position.x);
    const Vec3 velocity = voice.position ? voice.velocity : Vec3{0};
    alSourcefv(slot.source, AL_VELOCITY, &velocity.x);
    alSourcef(slot.source, AL_PITCH, std::clamp(voice.pitch * slot.cue.pitch, 0.01f, 100.f));
    slot.volume = std::max(voice.volume * slot.cue.volume, 0.f);
    applyGain(slot);
}

void Voices::applyGain(const Slot& slot) const {
    alSourcef(slot.source, AL_GAIN, slot.volume * slot.fade * busGains_[static_cast<std::size_t>(slot.cue.bus)]);
}

void Voices::adjust(VoiceId id, const Voice& voice) {
    for (Slot& slot : slots_) {
        if (slot.id == id && id != VoiceId::none) apply(slot, voice);
    }
}

void Voices::stop(VoiceId id, float fadeSeconds) {
    for (Slot& slot : slots_) {
        if (slot.id != id) continue;
        slot.fadePerSecond = 1 / std::max(fadeSeconds, 1e-3f);
        if (fadeSeconds <= 0 || slot.state() != AL_PLAYING) release(slot);
    }
}

void Voices::stopAll(Bus bus) {
    for (const Slot& slot : slots_) {
        if (bus == Bus::master || slot.cue.bus == bus) stop(slot.id, 0.05f);
    }
}

bool Voices::playing(VoiceId id) const {
    return std::any_of(slots_.begin(), slots_.end(), [&](const Slot& slot) { return slot.id == id && slot.busy(); });
}

void Voices::setBus(Bus bus, float gain, bool paused) {
    busGains_[static_cast<std::size_t>(bus)] = gain;
    for (const Slot& slot : slots_) {
        if (slot.id == VoiceId::none || slot.cue.bus != bus) continue;
        applyGain(slot);
        holdSource(slot.source, paused);
    }
}

float Voices::update(float seconds) {
    float duck = 1;
    for (Slot& slot : slots_) {
        if (slot.cue.duck < duck && slot.state() == AL_PLAYING) duck = slot.cue.duck;
        if (slot.id == VoiceId::none || slot.fadePerSecond == 0) continue;
        if (slot.fade == 0) release(slot); // a frame later, so that the mixer has eased down to silence
        slot.fade = std::max(slot.fade - slot.fadePerSecond * seconds, 0.f);
        applyGain(slot);
    }
    return duck;
}

} // namespace orrery

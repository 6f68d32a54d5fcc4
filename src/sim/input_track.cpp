// A run is its length in ticks, a mask of the channels that differ from the run before, and each such difference.
#include <orrery/sim/input_track.hpp>

namespace orrery {
namespace {

void writeRun(Bytes& out, const Input& before, const Input& input, std::uint32_t ticks) {
    const auto difference = [&](std::size_t c) { return std::int64_t{input.channels()[c]} - before.channels()[c]; };
    std::uint32_t changed = 0;
    for (std::size_t c = 0; c < Input::channelCount; ++c) changed |= difference(c) != 0 ? 1u << c : 0;

    ByteWriter writer{out};
    writer.varint(ticks);
    writer.varint(changed);
    for (std::size_t c = 0; c < Input::channelCount; ++c) {
        if (difference(c) != 0) writer.signedVarint(difference(c));
    }
}

/// Changes `input` to that of the next run, and returns the run's length; 0 for a damaged one.
std::uint32_t readRun(ByteReader& reader, Input& input) {
    const auto ticks = static_cast<std::uint32_t>(reader.varint(UINT32_MAX));
    const std::uint64_t changed = reader.varint((1u << Input::channelCount) - 1);
    for (std::size_t c = 0; c < Input::channelCount; ++c) {
        if (((changed >> c) & 1) == 0) continue;
        const std::int64_t difference = reader.signedVarint();
        if (difference == 0 || difference < INT32_MIN || difference > INT32_MAX) return 0;
        if (!input.setChannel(c, input.channels()[c] + difference)) return 0;
    }
    return reader.ok() ? ticks : 0;
}

} // namespace

const Input& InputTrack::Reader::next() {
    ORRERY_ASSERT(!done(), "InputTrack::Reader::next: there are no more inputs");
    if (runLeft_ == 0 && runs_.remaining() > 0) {
        runLeft_ = readRun(runs_, input_);
    } else if (runLeft_ == 0) {
        input_ = track_->open_;
        runLeft_ = track_->openTicks_;
    }
    --runLeft_;
    --ticksLeft_;
    return input_;
}

void InputTrack::append(const Input& input, std::uint32_t ticks) {
    ORRERY_ASSERT(ticks <= maxTicks - ticks_, "An InputTrack holds 24 hours at most");
    if (ticks == 0) return;
    if (openTicks_ > 0 && input != open_) {
        writeRun(closedRuns_, lastClosed_, open_, openTicks_);
        lastClosed_ = open_;
        openTicks_ = 0;
    }
    open_ = input;
    openTicks_ += ticks;
    ticks_ += ticks;
}

Bytes InputTrack::encode() const {
    Bytes bytes = closedRuns_;
    if (openTicks_ > 0) writeRun(bytes, lastClosed_, open_, openTicks_);
    return bytes;
}

void InputTrack::encodeBlock(Bytes& out) const {
    // The open run is written once just to measure it, which needs no other memory.
    const std::size_t start = out.size();
    if (openTicks_ > 0) writeRun(out, lastClosed_, open_, openTicks_);
    const std::size_t size = closedRuns_.size() + out.size() - start;
    out.resize(start);
    ByteWriter{out}.varint(size);
    ByteWriter{out}.raw(closedRuns_);
    if (openTicks_ > 0) writeRun(out, lastClosed_, open_, openTicks_);
}

Result<InputTrack> InputTrack::decode(ByteSpan bytes) {
    InputTrack track;
    Input input;
    for (ByteReader reader{bytes}; reader.remaining() > 0;) {
        const std::uint32_t ticks = readRun(reader, input);
        const bool repeats = track.ticks_ > 0 && input == track.open_;
        if (ticks == 0 || repeats) return fail("the input at tick ", track.ticks_ + 1, " is damaged");
        if (ticks > maxTicks - track.ticks_) return fail("it is longer than the limit of ", maxTicks, " ticks");
        track.append(input, ticks);
    }
    return track;
}

} // namespace orrery

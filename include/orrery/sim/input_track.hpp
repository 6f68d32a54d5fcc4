#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>
#include <orrery/sim/input.hpp>

#include <cstdint>

namespace orrery {

/// One `Input` a tick, run-length coded in memory as it is in a replay's file.
class InputTrack {
public:
    /// Twenty-four hours.
    static constexpr std::uint32_t maxTicks = 24 * 60 * 60 * 60;

    /// Gives the inputs back in order. The track must outlive it, and not grow meanwhile.
    class Reader {
    public:
        explicit Reader(const InputTrack& track) : track_(&track), runs_(track.closedRuns_), ticksLeft_(track.ticks_) {}

        bool done() const { return ticksLeft_ == 0; }

        /// Asserts that it is not done.
        const Input& next();

    private:
        const InputTrack* track_;
        ByteReader runs_;
        Input input_;
        std::uint32_t runLeft_ = 0;
        std::uint32_t ticksLeft_;
    };

    /// Adds `ticks` ticks of one input.
    void append(const Input& input, std::uint32_t ticks = 1);
    std::uint32_t ticks() const { return ticks_; }
    void reserve(std::size_t bytes) { closedRuns_.reserve(bytes); }

    /// Equal inputs have equal bytes: `decode` refuses any other spelling.
    Bytes encode() const;
    static Result<InputTrack> decode(ByteSpan bytes);

    /// Appends what `encode` gives, after its size.
    void encodeBlock(Bytes& out) const;

private:
    Bytes closedRuns_;
    Input lastClosed_;
    Input open_; ///< the last run, which may still grow
    std::uint32_t openTicks_ = 0;
    std::uint32_t ticks_ = 0;
};

} // namespace orrery

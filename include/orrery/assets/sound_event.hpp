#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace orrery {

/// Each has a volume, and can be paused. All go through `master`.
enum class Bus : std::uint8_t { master, music, effects, menus };

/// What `Audio::play` does for a name. A plain sound plays as an event with these defaults.
struct SoundEvent {
    /// The names of sounds. One is chosen at random, and never the same twice running.
    std::vector<std::string> samples{};

    /// Each is drawn from between x and y.
    Vec2 volume{1};
    Vec2 pitch{1};

    Bus bus = Bus::effects;
    bool loop = false;

    /// When all voices are in use, it takes the place of one that is no higher, or is dropped.
    int priority = 0;

    /// Past this many at once, a new one takes the place of the oldest.
    int limit = 8;

    /// The music's volume is multiplied by this while it plays.
    float duck = 1;

    /// With a position, it has its full volume within this distance, half of it at twice the distance, and so on.
    float fullDistance = 5;
};

/// Reads a .sounds file, which docs/sound.md describes. `name` is what messages call it.
Result<std::vector<std::pair<std::string, SoundEvent>>> decodeSoundEvents(ByteSpan bytes, std::string_view name);

} // namespace orrery

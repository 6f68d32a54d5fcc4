#pragma once

#include <orrery/core/id.hpp>
#include <orrery/core/transform.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace orrery {

/// Keys that move the parts of a model.
struct Animation {
    struct Channel {
        enum class Target : std::uint8_t { position, rotation, scale, weights };
        enum class Curve : std::uint8_t { step, linear, cubic };

        std::uint32_t part = 0;
        Target target = Target::position;
        Curve curve = Curve::linear;
        std::vector<float> seconds{}; ///< of each key, rising; there is at least one

        /// The numbers of each key in turn; a rotation is x, y, z, w. A cubic key is its slope in, its value and its
        /// slope out.
        std::vector<float> values{};

        /// How many numbers a value has.
        std::size_t width() const { return values.size() / seconds.size() / (curve == Curve::cubic ? 3 : 1); }

        /// Writes the value at a time to `out`, or as much of it as fits. Outside the keys it is that of the nearest.
        void sample(float time, std::span<float> out) const;
    };

    std::string name{};
    std::vector<Channel> channels{};

    float seconds() const;
};

/// Where a model is in its animations, for `Look::animation`. Set it directly, or keep one and call `play` and
/// `update`.
struct Animator {
    struct Clip {
        Id name{}; ///< none is the rest pose
        float seconds = 0;
        bool loop = true;
    };

    Clip now{};
    Clip before{};
    float fadeLeft = 0; ///< how much of `before` still shows, from 1 to 0
    float fadeSeconds = 0;

    /// Cross-fades to an animation, from its start. Asking for the one that is playing changes nothing.
    void play(Id name, float secondsToFade = 0.2f, bool loop = true) {
        if (name != now.name) *this = {{name, 0, loop}, now, secondsToFade > 0 ? 1.f : 0.f, secondsToFade};
    }

    void update(float seconds) {
        now.seconds += seconds;
        before.seconds += seconds;
        fadeLeft = fadeLeft * fadeSeconds > seconds ? fadeLeft - seconds / fadeSeconds : 0;
    }
};

} // namespace orrery

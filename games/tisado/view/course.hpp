#pragma once

#include "feel.hpp"

namespace tisado {

/// The pipe, what stands on it, and the rings between levels.
class Course {
public:
    void load(orrery::Assets& assets);
    void forget() { shaped_ = {}; }

    /// Gives each new segment the mesh of the one that it replaced.
    void follow(const Pipe& pipe, orrery::Quality quality, orrery::Assets& assets);

    /// `power` floods the pipe with its colour, by its opacity.
    static void draw(const Stage& stage, const Feel& feel, orrery::Color power, orrery::Frame& frame);

private:
    using Shape = std::pair<std::uint32_t, int>; ///< the segment's number, and its sides

    std::array<Shape, tuning::segments> shaped_{};
};

} // namespace tisado

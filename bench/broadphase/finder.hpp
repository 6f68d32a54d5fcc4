#pragma once

#include "scenes.hpp"

#include <orrery/collision/broad_phase.hpp>

#include <memory>

namespace bench {

using Pair = orrery::BroadPhase::Pair;

/// One program's broad phase, holding the boxes of a scene.
class Finder {
public:
    Finder() = default;
    Finder(const Finder&) = delete;
    Finder& operator=(const Finder&) = delete;
    virtual ~Finder() = default;

    /// Takes in the boxes that have moved, and lists the pairs that overlap. Only Orrery has to put them in order.
    virtual std::span<const Pair> step(const Scene& scene) = 0;
};

std::unique_ptr<Finder> floorFinder(const Scene& scene);
std::unique_ptr<Finder> bulletFinder(const Scene& scene);
std::unique_ptr<Finder> fclFinder(const Scene& scene);

} // namespace bench

#pragma once

#include <orrery/core/random.hpp>

#include <span>
#include <vector>

namespace bench {

/// docs/performance.md describes the scenes.
struct SceneKind {
    const char* name = "";
    bool mixedSizes = false;
    bool clumped = false;
    float volumePerBox = 8;
    float movingShare = 1;
    float speed = 0.05f;
    bool erratic = false;           ///< a new direction at every step
    std::size_t largest = SIZE_MAX; ///< past this many boxes it is left out
};

std::span<const SceneKind> sceneKinds();

/// Boxes that fly about, each bouncing within its own room.
class Scene {
public:
    Scene(const SceneKind& kind, std::size_t count);

    void advance();

    std::span<const orrery::Box> boxes() const { return boxes_; }

    /// The numbers of the boxes that move, ascending.
    std::span<const std::uint32_t> movers() const { return movers_; }

private:
    struct Motion {
        orrery::Vec3 velocity;
        orrery::Box room;
    };

    SceneKind kind_;
    orrery::Random random_{1};
    std::vector<orrery::Box> boxes_;
    std::vector<std::uint32_t> movers_;
    std::vector<Motion> motions_;
};

} // namespace bench

#include "scenes.hpp"

#include <cmath>

namespace bench {

using namespace orrery;

std::span<const SceneKind> sceneKinds() {
    static constexpr std::array kinds{
        SceneKind{.name = "even"},
        SceneKind{.name = "mixed", .mixedSizes = true, .volumePerBox = 425},
        SceneKind{.name = "clustered", .clumped = true},
        SceneKind{.name = "still", .movingShare = 0.05f},
        SceneKind{.name = "erratic", .speed = 0.5f, .erratic = true},
        SceneKind{.name = "crowded", .mixedSizes = true, .largest = 10000},
    };
    return kinds;
}

Scene::Scene(const SceneKind& kind, std::size_t count) : kind_(kind) {
    const float side = std::cbrt(kind.volumePerBox * static_cast<float>(count));
    const Box world = Box::around({}, Vec3{kind.clumped ? 100 * side : side});
    std::array<Box, 10> clumps;
    for (Box& clump : clumps) clump = Box::around(random_.inBox(world), Vec3{side * std::cbrt(0.09f)});

    for (std::uint32_t number = 0; number < count; ++number) {
        const Box room = kind.clumped && random_.chance(0.9f) ? clumps[random_.below(clumps.size())] : world;
        const Vec3 draw = random_.inBox({Vec3{0}, Vec3{1}});
        const Vec3 size = kind.mixedSizes ? 0.1f * glm::pow(Vec3{200}, draw) : 0.5f + draw;
        boxes_.push_back(Box::around(random_.inBox(room), size));
        if (!random_.chance(kind.movingShare)) continue;
        movers_.push_back(number);
        motions_.push_back({random_.direction() * kind.speed, room});
    }
}

void Scene::advance() {
    for (std::size_t i = 0; i < movers_.size(); ++i) {
        Box& box = boxes_[movers_[i]];
        auto& [velocity, room] = motions_[i];
        if (kind_.erratic) velocity = random_.direction() * kind_.speed;
        for (int axis = 0; axis < 3; ++axis) {
            if (box.center()[axis] < room.min[axis]) velocity[axis] = std::abs(velocity[axis]);
            if (box.center()[axis] > room.max[axis]) velocity[axis] = -std::abs(velocity[axis]);
        }
        box = box.moved(velocity);
    }
}

} // namespace bench

#pragma once

#include <showroom/rules/drive.hpp>

#include <orrery/orrery.hpp>

namespace showroom {

inline const orrery::Color gateColor = orrery::rgb(0x30e0ff);

/// All but the car: the sky and the light, the plaza, the statues and the gates.
class Scenery {
public:
    /// After the game's models. `statue` is the path of a model to stand in place of the knot, or is empty.
    orrery::Result<> load(orrery::Assets& assets, const std::string& statue);

    void draw(const Drive& drive, orrery::Vec3 car, float seconds, orrery::Frame& frame) const;

private:
    struct Statue {
        orrery::Id model;
        orrery::Transform fit{}; ///< stands it on its plinth
        orrery::Id animation{};
    };

    orrery::Color sunlight_;
    orrery::Color haze_;
    std::array<Statue, 3> statues_{{{"teapot"}, {"knot"}, {"orrery"}}};
    std::vector<std::pair<orrery::Id, orrery::Transform>> trees_;
};

} // namespace showroom

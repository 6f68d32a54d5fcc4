// The state of a run, in words.
#pragma once

#include <orrery/world/world.hpp>

#include <string>
#include <vector>

namespace orrery {

struct ComponentText {
    std::string type;
    std::string value; ///< its fields in order, since C++ cannot give their names
};

std::vector<ComponentText> componentsOf(const World& world, Entity entity);

} // namespace orrery

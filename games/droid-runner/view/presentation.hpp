#pragma once

#include "shared.hpp"

namespace droid_runner {

orrery::Presentation presentation();
orrery::Summary summaryOf(const Runner& rules, const orrery::World& world);

} // namespace droid_runner

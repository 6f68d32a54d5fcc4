#pragma once

#include <tisado/rules/segment.hpp>

namespace tisado {

/// Gives a new segment, which has its number, a pattern, a good line that starts at `angle`, obstacles, coins and maybe
/// a pickup.
///
/// There is always a way through, since the line comes first: it turns at a part of the robot's rate at that level's
/// speed, and obstacles go only beside it or under its jumps.
void furnish(Segment& segment, float angle, Pattern before, orrery::Random& random);

} // namespace tisado

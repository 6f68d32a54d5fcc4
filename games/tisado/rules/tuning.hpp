// All of Tisado's numbers. The robot is 2 units tall, speeds are in units a second, and angles go clockwise round the
// pipe.
#pragma once

#include <orrery/rules.hpp>

namespace tisado::tuning {

// The pipe
inline constexpr float radius = 5.5f;
inline constexpr float lane =
    orrery::pi / 6; ///< the unit in which patterns are laid out; the robot is not held to lanes
inline constexpr std::size_t segments = 5;
inline constexpr std::size_t nodesPerSegment = 100;
inline constexpr float nodeSpacing = 2.5f;
inline constexpr float segmentLength = nodesPerSegment * nodeSpacing;
inline constexpr float keptBehind = 20; ///< for the camera
inline constexpr float tightestBend = 150;
inline constexpr float sightSeconds = 1.4f; ///< no bend hides an obstacle that is nearer than this

// Levels
inline constexpr std::uint32_t segmentsPerLevel = 3;
inline constexpr float levelLength = segmentsPerLevel * segmentLength;
inline constexpr float firstSpeed = 30;
inline constexpr float topSpeed = 100;       ///< which it nears for ever
inline constexpr float levelsToHalfWay = 12; ///< from the first speed to the top
inline constexpr float speedUpLength = 40;

// The robot
inline constexpr orrery::Vec3 robotSize{1.2f, 1.8f, 1.2f}; ///< a little less than it looks
inline constexpr orrery::TiltCurve tilt{};
inline constexpr float turnRate = 2.9f; ///< radians a second, at full tilt
inline constexpr float turnAcceleration = 28;
inline constexpr float jumpHeight = 2.8f;
inline constexpr float jumpSeconds = 0.66f;
inline constexpr int earlyJumpTicks = 7; ///< a press this long before landing counts
inline constexpr float nearMiss = 0.55f;

// Life and power
inline constexpr int hearts = 3;
inline constexpr int graceTicks = 60; ///< after a hit
inline constexpr int immortalTicks = 5 * 60;
inline constexpr int boostTicks = 3 * 60;
inline constexpr int boostEaseInTicks = 15;
inline constexpr int boostEaseOutTicks = 50;
inline constexpr float boostSpeed = 1.9f; ///< times the level's
inline constexpr int panicTicks = 3 * 60;
inline constexpr int panicRefillTicks = 20 * 60;
inline constexpr float panicPace = 0.45f;
inline constexpr float pickupChance = 0.55f; ///< in each segment

// Score
inline constexpr int unitsPerPoint = 5;
inline constexpr int coinPoints = 10;
inline constexpr int percentPerBar = 10;
inline constexpr int coinsPerBar = 40;
inline constexpr int nearMissPoints = 25;

} // namespace tisado::tuning

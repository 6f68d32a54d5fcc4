// All of Showroom's numbers. The car is 7 units long, and speeds are in units a second.
#pragma once

#include <orrery/core/math.hpp>

#include <array>
#include <cstdint>

namespace showroom::tuning {

inline constexpr float acceleration = 25; ///< with W or S, each second
inline constexpr float coasting = 10;     ///< the speed that is lost each second with neither
inline constexpr float topSpeed = 42;
inline constexpr float topReverseSpeed = 18;

inline constexpr float steerPerSecond = 6;     ///< of a full lock
inline constexpr float turnRadius = 10;        ///< at a crawl
inline constexpr float radiusPerSpeed = 0.28f; ///< it turns wider at speed

inline constexpr orrery::Vec3 carSize{3.2f, 2, 7};
inline constexpr float wheelRadius = 0.66f;
inline constexpr orrery::Vec3 start{0, 0, 58};

inline constexpr float plazaReach = 88; ///< from the middle to each wall
inline constexpr float plinthRadius = 6;
inline constexpr std::array<orrery::Vec3, 3> plinths{{{4, 0, -26}, {-30, 0, 16}, {26, 0, 14}}};

/// The first is both the start and the finish.
inline constexpr std::array<orrery::Vec3, 8> gates{
    {{0, 0, 22}, {-18, 0, -16}, {-30, 0, -52}, {8, 0, -68}, {52, 0, -46}, {64, 0, 4}, {52, 0, 54}, {16, 0, 60}}};
inline constexpr float gateWidth = 17;
inline constexpr float postRadius = 0.6f;

inline constexpr std::int64_t pointsTimesTicks = 6000000; ///< so a lap of 10 s scores 10,000
inline constexpr std::uint32_t mostTicks = 5 * 60 * 60;

inline constexpr float cameraDistance = 20;
inline constexpr float cameraHeight = 5;
inline constexpr float fovDegrees = 45;

} // namespace showroom::tuning

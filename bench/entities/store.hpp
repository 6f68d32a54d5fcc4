// N entities with a position and a velocity, which are made one by one, moved, and destroyed in a random order.
#pragma once

#include <orrery/core/math.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace bench {

struct Position {
    orrery::Vec3 value;
};

struct Velocity {
    orrery::Vec3 value;
};

inline constexpr float stepSeconds = 1.f / 64;

/// Small whole numbers, so that sums of them are exact in any order.
inline Position positionOf(std::size_t number) {
    return {{number % 1024, 0, 0}};
}

inline Velocity velocityOf(std::size_t number) {
    return {{1, number % 8, 2}};
}

inline double sumOf(const Position& position) {
    return double{position.value.x} + position.value.y + position.value.z;
}

/// One way of keeping them.
class Store {
public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    virtual ~Store() = default;

    /// Numbers them from 0, and keeps their handles.
    virtual void create(std::size_t n) = 0;

    /// Adds `stepSeconds` of each velocity to its position.
    virtual void iterate() = 0;

    virtual void destroy(std::span<const std::uint32_t> numbers) = 0;

    /// Of every `sumOf`.
    virtual double sum() = 0;
};

std::unique_ptr<Store> orreryStore();
std::unique_ptr<Store> floorStore();
std::unique_ptr<Store> enttGroupStore();
std::unique_ptr<Store> enttViewStore();

} // namespace bench

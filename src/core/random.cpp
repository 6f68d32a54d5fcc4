// O'Neill, "PCG: A Family of Simple Fast Space-Efficient Statistically Good Algorithms for Random Number Generation",
// 2014. The stream and the seeding are those of the paper's demonstration, whose output the tests compare against.
#include <orrery/core/random.hpp>

#include <orrery/core/assert.hpp>
#include <orrery/core/exact.hpp>

#include <bit>

namespace orrery {

Random::Random(std::uint64_t seed) {
    next();
    state_ += seed;
    next();
}

std::uint32_t Random::next() {
    constexpr std::uint64_t increment = 54 * 2 + 1;
    const std::uint64_t old = state_;
    state_ = old * 6364136223846793005 + increment;
    return std::rotr(static_cast<std::uint32_t>(((old >> 18) ^ old) >> 27), static_cast<int>(old >> 59));
}

// Lemire, "Fast Random Integer Generation in an Interval", 2019.
std::uint32_t Random::below(std::uint32_t count) {
    ORRERY_ASSERT(count > 0, "Random::below needs a count of at least 1");
    const std::uint32_t biased = (0 - count) % count;
    std::uint64_t product = 0;
    do {
        product = std::uint64_t{next()} * count;
    } while (static_cast<std::uint32_t>(product) < biased);
    return static_cast<std::uint32_t>(product >> 32);
}

int Random::between(int low, int high) {
    ORRERY_ASSERT(low <= high, "Random::between needs the lower bound first");
    const std::uint32_t span = static_cast<std::uint32_t>(high) - static_cast<std::uint32_t>(low);
    return static_cast<int>(static_cast<std::uint32_t>(low) + (span == UINT32_MAX ? next() : below(span + 1)));
}

float Random::between(float low, float high) {
    return low + (high - low) * unit();
}

float Random::unit() {
    return static_cast<float>(next() >> 8) * 0x1p-24f;
}

Vec3 Random::inBox(const Box& box) {
    Vec3 point{0};
    for (int axis = 0; axis < 3; ++axis) point[axis] = between(box.min[axis], box.max[axis]);
    return point;
}

Vec3 Random::direction() {
    const float z = between(-1.f, 1.f);
    const Vec2 around = exact::onCircle(between(-pi, pi));
    return {around * std::sqrt(1 - z * z), z};
}

} // namespace orrery

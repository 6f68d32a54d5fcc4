#include <support/checks.hpp>

#include <orrery/collision/boxes.hpp>

namespace orrery::test {
namespace {

constexpr Box unit{{0, 0, 0}, {1, 1, 1}};

TEST(Boxes, TouchingIsNotOverlapping) {
    for (const Vec3 side : {right, up, forward, -right, -up, -forward}) {
        EXPECT_FALSE(overlaps(unit, unit.moved(side)));
        EXPECT_TRUE(overlaps(unit, unit.moved(side * 0.99f)));
    }
}

TEST(Boxes, ASweepFindsAThinWallAtAnySpeed) {
    const Impact impact = must(sweep(unit, {10000, 0, 0}, {{5001, -5, -5}, {5001.01f, 5, 5}}));
    EXPECT_FLOAT_EQ(impact.fraction, 0.5f);
    EXPECT_EQ(impact.normal, -right);
}

TEST(Boxes, RestingAndArrivingAreImpactsAndSlidingAndLeavingAreNot) {
    EXPECT_EQ(must(sweep(unit.moved(up), -up, unit)).fraction, 0);
    EXPECT_EQ(must(sweep(unit.moved(up * 2.f), -up, unit)).fraction, 1);
    EXPECT_FALSE(sweep(unit.moved({-2, 1, 0}), right * 5.f, unit));
    EXPECT_FALSE(sweep(unit.moved(up), up, unit));
    EXPECT_FALSE(sweep(unit.moved(up * 0.5f), -up, unit));
}

} // namespace
} // namespace orrery::test

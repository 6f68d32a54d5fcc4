#include <support/checks.hpp>

#include <orrery/core/color.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/transform.hpp>

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>
#include <numeric>

namespace orrery::test {
namespace {

/// How far a float is from the true value, in units of its last place. libm's doubles stand in for the truth.
double errorOf(float actual, double truth) {
    if (static_cast<float>(truth) == actual && !std::isnormal(actual)) return 0;
    return std::abs(actual - truth) / std::ldexp(1.0, std::max(std::ilogb(truth), -126) - 23);
}

/// Over floats of every magnitude up to `limit`, of both signs.
double worstError(float (*function)(float), double (*truth)(double), float limit) {
    double worst = 0;
    for (std::uint32_t bits = 1; bits <= std::bit_cast<std::uint32_t>(limit); bits += 4099) {
        for (const float x : {std::bit_cast<float>(bits), -std::bit_cast<float>(bits)}) {
            if (!std::isnan(truth(x))) worst = std::max(worst, errorOf(function(x), truth(x)));
            if (std::isnan(function(x)) != std::isnan(truth(x))) return 1e9;
        }
    }
    return worst;
}

TEST(Exact, FunctionsOfOneArgumentAreWithinTheirStatedError) {
    EXPECT_LE(worstError(exact::sin, std::sin, 1e6f), 0.501);
    EXPECT_LE(worstError(exact::cos, std::cos, 1e6f), 0.501);
    EXPECT_LE(worstError(exact::tan, std::tan, 1e6f), 0.501);
    EXPECT_LE(worstError(exact::asin, std::asin, 2), 0.501);
    EXPECT_LE(worstError(exact::acos, std::acos, 2), 0.501);
    EXPECT_LE(worstError(exact::atan, std::atan, FLT_MAX), 0.501);
    EXPECT_LE(worstError(exact::exp, std::exp, 300), 0.501);
    EXPECT_LE(worstError(exact::log, std::log, FLT_MAX), 0.501);
}

TEST(Exact, FunctionsOfTwoArgumentsAreWithinTheirStatedError) {
    Random random{1};
    for (int i = 0; i < 200000; ++i) {
        const Vec3 v = random.inBox({{-100, -100, -15}, {100, 100, 15}});
        ASSERT_LE(errorOf(exact::atan2(v.y, v.x), std::atan2(double{v.y}, double{v.x})), 0.501);
        ASSERT_LE(errorOf(exact::pow(std::abs(v.x), v.z), std::pow(std::abs(double{v.x}), double{v.z})), 0.501);
    }
}

TEST(Exact, SpecialValuesAreLibms) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const std::array values{0.f,  -0.f, 1.f,   -1.f,     2.f,       -2.f,         3.f,
                            -3.f, 0.5f, -0.5f, infinity, -infinity, std::nanf("")};
    const auto same = [](float a, double b) { return hashOf(a) == hashOf(static_cast<float>(b)); };
    for (const float a : values) {
        EXPECT_TRUE(same(exact::sin(a), std::sin(double{a}))) << a;
        EXPECT_TRUE(same(exact::exp(a), std::exp(double{a}))) << a;
        EXPECT_TRUE(same(exact::log(a), std::log(double{a}))) << a;
        for (const float b : values) {
            EXPECT_TRUE(same(exact::atan2(a, b), std::atan2(double{a}, double{b}))) << a << ", " << b;
            EXPECT_TRUE(same(exact::pow(a, b), std::pow(double{a}, double{b}))) << a << ", " << b;
        }
    }
    EXPECT_NEAR(exact::sin(1e9f), std::sin(1e9), 1e-6);
}

TEST(Exact, ResultsHaveTheSameBitsInEveryBuild) {
    Random random{2};
    Hasher hasher;
    for (int i = 0; i < 10000; ++i) {
        const Vec3 v = random.inBox({Vec3{-20}, Vec3{20}});
        const Quat turn = exact::slerp(exact::lookAlong(v), exact::fromEulerAngles({v.x, v.y, v.z}), 0.3f);
        hasher.add(exact::sin(v.x), exact::tan(v.y), exact::atan2(v.x, v.y), exact::exp(v.z),
                   exact::pow(v.x * v.x, v.y), turn * v);
    }
    EXPECT_EQ(toHex(hasher.value()), "605ffb2e256ba3c0");
}

TEST(Exact, RotationsTurnTheWayTheySay) {
    EXPECT_TRUE(near(exact::angleAxis(pi / 2, up) * forward, -right));
    EXPECT_TRUE(near(exact::lookAlong({3, 0, 0}) * forward, right));
    EXPECT_TRUE(near(exact::lookAlong(up) * forward, up));
    EXPECT_TRUE(
        near(exact::slerp(noRotation, -exact::angleAxis(2, up), 0.25f) * right, exact::angleAxis(0.5f, up) * right));

    const exact::EulerAngles angles = exact::eulerAngles(exact::fromEulerAngles({2.5f, -0.7f, 1.1f}));
    EXPECT_TRUE(near({angles.yaw, angles.pitch, angles.roll}, {2.5f, -0.7f, 1.1f}));
    const Quat straightUp = exact::fromEulerAngles({0.4f, pi / 2, 0.3f});
    EXPECT_TRUE(near(exact::fromEulerAngles(exact::eulerAngles(straightUp)) * right, straightUp * right, 1e-3f));
}

TEST(Transform, ScalesThenRotatesThenMoves) {
    const Transform parent{{1, 2, 3}, exact::angleAxis(pi / 2, up), Vec3{2}};
    const Transform child{{1, 0, 0}, exact::angleAxis(1, right), {1, 2, 3}};
    EXPECT_TRUE(near(parent.apply(right), {1, 2, 1}));
    EXPECT_TRUE(near((parent * child).apply({1, 1, 1}), parent.matrix() * child.matrix() * Vec4{1}));
}

TEST(Transform, AMillionTurnsLeaveItARotation) {
    Transform transform;
    for (int i = 0; i < 1000000; ++i) transform.turn(glm::normalize(Vec3{1, 2, 3}), 0.02f);
    EXPECT_NEAR(glm::length(transform.rotation), 1, 1e-6);
}

TEST(Bounds, AFrustumKeepsSpheresThatReachIntoIt) {
    const Frustum frustum = Frustum::of(glm::frustum(-1.f, 1.f, -1.f, 1.f, 1.f, 100.f));
    EXPECT_TRUE(frustum.mayContain({{0, 0, -50}, 0}));
    EXPECT_TRUE(frustum.mayContain({{12, 0, -10}, 1.42f}));
    EXPECT_FALSE(frustum.mayContain({{12, 0, -10}, 1.41f}));
    EXPECT_FALSE(frustum.mayContain({{0, 0, 1}, 1.9f}));
    EXPECT_FALSE(frustum.mayContain({{0, 0, -102}, 1.9f}));
}

TEST(Bounds, ATurnedBoxGrowsToHoldItsCorners) {
    const Box box = Box::around({0, 0, 0}, {2, 2, 2})
                        .transformed(Transform{{5, 0, 0}, exact::angleAxis(pi / 4, up), {1, -3, 1}}.matrix());
    EXPECT_TRUE(near(box.max, {5 + std::sqrt(2.f), 3, std::sqrt(2.f)}));
    EXPECT_TRUE(Box{}.transformed(Mat4{1}).empty());
}

TEST(Color, HexIsSrgb) {
    EXPECT_EQ(rgb(0xffffff), white);
    EXPECT_NEAR(rgb(0x800000).r, 0.21586, 1e-5);
    EXPECT_NEAR(linearToSrgb(0.21586f), 128. / 255, 1e-5);
}

TEST(Random, GivesThePublishedSequenceOfPcg32) {
    Random random{42};
    for (const std::uint32_t expected : {0xa15c02b7u, 0x7b47f409u, 0xba1d3330u, 0x83d2f293u})
        EXPECT_EQ(random.next(), expected);
}

TEST(Random, DrawsAreEvenAndReachBothEnds) {
    Random random{3};
    std::array<int, 7> counts{};
    Vec3 sum{0};
    for (int i = 0; i < 70000; ++i) {
        const int fromZero = random.between(-3, 3) + 3;
        ++counts.at(static_cast<std::size_t>(fromZero));
        const Vec3 direction = random.direction();
        ASSERT_NEAR(glm::length(direction), 1, 1e-6);
        sum += direction;
    }
    for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
    EXPECT_LT(glm::length(sum), 700);
    EXPECT_NE(random.between(INT32_MIN, INT32_MAX), random.between(INT32_MIN, INT32_MAX));
}

TEST(Random, ShuffleMakesEveryOrderEquallyOften) {
    Random random{4};
    std::array<int, 9> counts{};
    for (int i = 0; i < 6000; ++i) {
        std::array<std::size_t, 3> order{0, 1, 2};
        random.shuffle(order);
        ++counts.at(order[0] * 3 + order[1]);
    }
    for (std::size_t i = 0; i < counts.size(); ++i) EXPECT_NEAR(counts[i], i % 4 == 0 ? 0 : 1000, i % 4 == 0 ? 0 : 120);
}

TEST(Transform, TurningGivesTheBitsThatScalarArithmeticWould) {
    Random random{1};
    const auto unit = [](Quat q) { return q * (1.5f - 0.5f * glm::dot(q, q)); };
    Transform transform;
    for (std::size_t i = 0; i < 1000; ++i) {
        const Vec3 axis = i < 8 ? -up : random.direction(); // zeros of both signs, at first
        const float angle = random.between(-pi, pi);
        const Quat turn = exact::angleAxis(angle, axis);
        const Quat expected = unit(i % 2 == 0 ? turn * transform.rotation : transform.rotation * turn);
        i % 2 == 0 ? transform.turn(axis, angle) : transform.turnLocal(axis, angle);
        ASSERT_EQ(hashOf(transform.rotation), hashOf(expected)) << i;
    }
}

} // namespace
} // namespace orrery::test

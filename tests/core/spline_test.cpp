#include <support/checks.hpp>

#include <orrery/core/spline.hpp>
#include <orrery/sim/tilt_curve.hpp>

namespace orrery::test {
namespace {

TEST(Splines, CatmullRomPassesThroughItsValuesAndFollowsAParabolaBetweenTheInnerOnes) {
    const std::array squares{0.f, 1.f, 4.f, 9.f, 16.f};
    for (const float x : {0.f, 1.f, 1.5f, 2.25f, 3.f, 4.f}) EXPECT_FLOAT_EQ(catmullRom(squares, x / 4), x * x);
}

TEST(Splines, AnEvenBendIsACircleAtAndBetweenItsNodes) {
    std::array<Transform, 9> nodes{};
    for (std::size_t i = 1; i < nodes.size(); ++i) nodes[i] = nextNode(nodes[i - 1], 10 * pi / 16, {0.1f, 0});
    EXPECT_TRUE(near(nodes.back().position, {10, 0, -10}));
    for (const float node : {0.5f, 3.25f, 7.9f}) {
        const Transform place = alongTrack(nodes, node);
        EXPECT_NEAR(glm::distance(place.position, right * 10.f), 10, 1e-3);
        EXPECT_TRUE(near(place.apply(right * 10.f), right * 10.f, 2e-3f));
    }
    EXPECT_TRUE(near(alongTrack(nodes, 99).position, nodes.back().position));
    EXPECT_TRUE(near(nextNode({}, pi / 2, {0, 1}).position, {0, 1, -1}));
}

TEST(Splines, ATrackLaidRoundALoopGoesUpsideDownWithNoTwist) {
    std::array<Vec3, 17> points{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 round = exact::onCircle(static_cast<float>(i) * pi / 8);
        points[i] = {0, 1 - round.x, -round.y};
    }
    std::array<Transform, 17> nodes{};
    layTrack(points, nodes);
    for (const Transform& node : nodes) EXPECT_TRUE(near(node.rotation * right, right));
    EXPECT_TRUE(near(nodes[8].rotation * up, -up));
}

TEST(TiltCurve, NoPieceJumpsToTheNextAndItCanBeUndone) {
    const TiltCurve curve{0.1f, 0.5f, 0.8f};
    for (const auto& [tilt, steering] :
         {std::pair{0.1f, 0.f}, {0.3f, 0.1f}, {0.5f, 0.4f}, {0.65f, 0.7f}, {0.8f, 1.f}, {-3.f, -1.f}})
        EXPECT_NEAR(curve(tilt), steering, 1e-6);
    for (int step = -1000; step < 1000; ++step) {
        const float x = static_cast<float>(step) / 1000;
        EXPECT_NEAR(curve(x + 0.001f) - curve(x), 0.001, 0.00101); // it never falls, nor passes the line's slope of 2
        EXPECT_NEAR(curve(curve.tiltFor(x)), x, 1e-5);
    }
}

TEST(Helpers, InversesWrappingAndEasing) {
    const Transform place{{1, 2, 3}, exact::angleAxis(1, right), Vec3{2}};
    EXPECT_TRUE(near(inverse(place).apply(place.apply({4, 5, 6})), {4, 5, 6}));
    EXPECT_NEAR(exact::wrapped(-7 * pi + 0.5f), 0.5f - pi, 1e-5);
    EXPECT_EQ(std::pair(exact::moveTowards(1, -1, 0.5f), exact::moveTowards(1, 0.7f, 0.5f)), std::pair(0.5f, 0.7f));
    EXPECT_FLOAT_EQ(exact::easeTowards(exact::easeTowards(1.f, 0.f, 2, 0.1f), 0.f, 2, 0.4f), std::exp(-1.f));
}

} // namespace
} // namespace orrery::test

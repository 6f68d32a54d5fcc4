#include "random_shapes.hpp"

#define BT_USE_DOUBLE_PRECISION
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

namespace orrery::test {
namespace {

/// A shape as Bullet knows it: all that is within a radius of the hull of some points.
struct Rounded {
    btConvexHullShape core;
    double radius = 0;

    explicit Rounded(const Shape& shape) {
        core.setMargin(0);
        std::visit([this](const auto& kind) { add(kind); }, shape);
    }

    void addPoint(glm::dvec3 point) { core.addPoint({point.x, point.y, point.z}, false); }

    void add(const Sphere& sphere) { add(Capsule{sphere.center, sphere.center, sphere.radius}); }
    void add(const Box& box) { add(OrientedBox{box.center(), box.size()}); }
    void add(const auto&) { ADD_FAILURE() << "it is not convex"; }

    void add(const Capsule& capsule) {
        addPoint(capsule.from);
        addPoint(capsule.to);
        radius = capsule.radius;
    }

    void add(const OrientedBox& box) {
        for (int i = 0; i < 8; ++i)
            addPoint(box.center + box.rotation * (box.size * (Vec3{i & 1, i >> 1 & 1, i >> 2} - 0.5f)));
    }

    void add(const Hull& hull) {
        for (const Vec3 vertex : hull.geometry().vertices) addPoint(hull.placement().apply(vertex));
    }
};

/// Negative where they are apart. Bullet's search now and then stops short, mostly on boxes with parallel faces. So it
/// is started from other directions until the depth that it gives is the depth of its own shapes along its own normal.
std::optional<double> depthByBullet(const Shape& first, const Shape& second) {
    const Rounded a{first};
    const Rounded b{second};
    const btTransform& same = btTransform::getIdentity();
    Random random;
    for (int attempt = 0; attempt < 20; ++attempt) {
        const Vec3 start = random.direction();
        const btVector3 guess{start.x, start.y, start.z};
        btGjkEpaSolver2::sResults found{};
        if (!btGjkEpaSolver2::Distance(&a.core, same, &b.core, same, guess, found) &&
            !btGjkEpaSolver2::Penetration(&a.core, same, &b.core, same, guess, found, false))
            continue;
        const btVector3 normal = found.normal.normalized();
        const double gap =
            normal.dot(a.core.localGetSupportingVertex(-normal) - b.core.localGetSupportingVertex(normal));
        if (std::abs(gap - found.distance) < 5e-6) return a.radius + b.radius - gap;
    }
    return std::nullopt;
}

TEST(AgainstBullet, OverlapAndDepthAgreeToAHundredThousandthOnRandomPairs) {
    constexpr double tolerance = 1e-5;
    constexpr int pairs = cases(100000);
    RandomShapes shapes{1};
    int overlapping = 0;
    int unanswered = 0;
    double worst = 0;
    for (int i = 0; i - unanswered < pairs; ++i) {
        const Shape a = shapes.any();
        const Shape b = shapes.any();
        const std::optional<double> expected = depthByBullet(a, b);
        if (!expected) {
            ASSERT_LT(++unanswered, pairs / 100);
            continue;
        }
        const std::optional<Contact> found = contact(a, b);
        ASSERT_EQ(overlaps(a, b), found.has_value()) << "pair " << i;
        const double difference = std::abs((found ? found->depth : 0) - std::max(*expected, 0.));
        ASSERT_LE(difference, tolerance) << "pair " << i << " of kinds " << a.index() << " and " << b.index();
        ASSERT_TRUE(found.has_value() == (*expected > 0) || std::abs(*expected) < tolerance) << "pair " << i;
        overlapping += found ? 1 : 0;
        worst = std::max(worst, difference);
    }
    std::cout << overlapping << " of " << pairs << " overlap; the depths differ by " << worst
              << " at most; Bullet had no answer for " << unanswered << " more\n";
    EXPECT_GT(overlapping, pairs / 4);
    EXPECT_LT(overlapping, pairs * 3 / 4);
}

} // namespace
} // namespace orrery::test

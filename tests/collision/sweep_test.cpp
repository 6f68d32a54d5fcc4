#include "random_shapes.hpp"

namespace orrery::test {
namespace {

TEST(Sweeps, ASphereAtTenThousandUnitsASecondNeverPassesAThinWall) {
    const Box wall = Box::around({}, {400, 0.001f, 400});
    const std::vector<Shape> walls{wall,
                                   Box::around({}, {400, 0, 400}),
                                   OrientedBox{{}, wall.size(), exact::angleAxis(1, up)},
                                   hullOf(wall),
                                   Plane{},
                                   floorMesh(20).transformed({.scale = Vec3{20}})};
    Random random{1};
    for (int i = 0; i < cases(12000); ++i) {
        const Vec3 aim = random.inBox({{-1, -1, -1}, {1, -0.05f, 1}});
        const Vec3 step = glm::normalize(aim) * (10000.f / 60);
        Sphere ball{-step * random.between(0.5f, 3.f), 0};
        ball.radius = i % 5 == 0 ? 0 : random.between(0.001f, 0.5f);
        const Shape& obstacle = walls[static_cast<std::size_t>(i) % walls.size()];

        std::optional<Impact> impact;
        for (int tick = 0; tick < 4 && !impact; ++tick) {
            impact = sweep(ball, step, obstacle);
            ball.center += step * (impact ? impact->fraction : 1);
        }
        ASSERT_TRUE(impact) << "shot " << i;
        ASSERT_NEAR(ball.center.y, ball.radius, 1e-3f) << "shot " << i;
        ASSERT_TRUE(near(must(impact).normal, up, 1e-3f)) << "shot " << i;
    }
}

testing::AssertionResult stopsAtFirstTouch(const Shape& shape, Vec3 motion, const Shape& obstacle, int& hits) {
    const std::optional<Impact> impact = sweep(shape, motion, obstacle);
    for (int step = 0; step <= 16; ++step) {
        const float fraction = static_cast<float>(step) / 16 * (impact ? impact->fraction : 1);
        const std::optional<Contact> met = contact(moved(shape, motion * fraction), obstacle);
        if (met && met->depth > 1e-5f)
            return testing::AssertionFailure() << "it is " << met->depth << " deep at " << fraction;
    }
    if (!impact) return testing::AssertionSuccess();
    ++hits;
    const Shape there = moved(shape, motion * impact->fraction);
    const Sphere spot{impact->point, 1e-3f};
    if (!overlaps(spot, there) || !overlaps(spot, obstacle))
        return testing::AssertionFailure() << "the point is not on both";
    if (glm::dot(impact->normal, motion) > 0) return testing::AssertionFailure() << "the normal is along the motion";
    return testing::AssertionSuccess();
}

TEST(Sweeps, StopWhereShapesFirstTouch) {
    RandomShapes shapes{6};
    const Shape mesh = terrain(4, [](float x, float z) { return exact::sin(x + z) / 2; });
    int hits = 0;
    for (int i = 0; i < cases(20000); ++i) {
        const bool awkward = i % 2 == 0;
        const Vec3 from = awkward ? Mat3{8}[i % 3] : shapes.random.direction() * 8.f;
        const Shape shape = moved(awkward ? shapes.awkward() : shapes.any(), from);
        const Shape convex = awkward ? shapes.awkward() : shapes.any();
        const Shape& obstacle = i % 11 == 0 ? mesh : convex;
        ASSERT_TRUE(stopsAtFirstTouch(shape, -2.f * from, obstacle, hits))
            << "case " << i << " of kinds " << shape.index() << " and " << obstacle.index();
    }
    EXPECT_GT(hits, cases(8000));
}

TEST(Sweeps, SlidingAlongAFloorOrLeavingItIsNoImpact) {
    for (const Shape& floor : {Shape{Plane{}}, Shape{Box{{-2, -1, -2}, {2, 0, 2}}}, Shape{floorMesh(4)}}) {
        for (const Shape& shape : {Shape{Capsule::standing(2, 0.5f)}, Shape{Box{{-5, 0, 0}, {-1, 1, 1}}}}) {
            EXPECT_FALSE(sweep(shape, {9, 0, 1}, floor));
            EXPECT_FALSE(sweep(moved(shape, {0, -0.1f, 0}), up, floor));
            EXPECT_EQ(must(sweep(shape, {1, -1, 0}, floor)).fraction, 0);
            EXPECT_EQ(must(sweep(moved(shape, {0, -0.1f, 0}), -up, floor)).fraction, 0);
            EXPECT_NEAR(must(sweep(moved(shape, up), -up, floor)).fraction, 1, 1e-6f);
        }
    }
}

TEST(Rays, HitWhereASweptPointDoes) {
    RandomShapes shapes{7};
    const TriangleMesh hills = terrain(4, [](float x, float z) { return exact::sin(x + z) / 2; });
    int hits = 0;
    for (int i = 0; i < cases(20000); ++i) {
        const Shape shape = i % 6 == 0 ? hills.transformed({{}, shapes.rotation(), {1, -2, 0.5f}}) : shapes.any();
        const Vec3 from = shapes.random.direction() * 6.f;
        const Vec3 to = shapes.random.direction() - from / 2.f;
        const std::optional<RayHit> hit = raycast(Ray::between(from, to), shape);
        const std::optional<Impact> impact = sweep(Sphere{from}, to - from, shape);
        ASSERT_EQ(hit.has_value(), impact.has_value()) << "ray " << i;
        if (!hit || !impact) continue;
        ++hits;
        ASSERT_TRUE(near(hit->point, impact->point, 1e-3f)) << "ray " << i;
        ASSERT_TRUE(near(hit->normal, impact->normal, 1e-2f)) << "ray " << i;
        ASSERT_NEAR(hit->distance, glm::distance(from, hit->point), 1e-5f);
    }
    EXPECT_GT(hits, cases(4000));
}

TEST(Rays, NeverSlipBetweenTriangles) {
    Random random{8};
    const TriangleMesh mesh =
        terrain(10, [](float x, float z) { return exact::sin(x * z) / 9; }).transformed({{1000, 3, 7}});
    for (int i = 0; i < cases(20000); ++i) {
        const std::array<Vec3, 3> corners =
            mesh.triangle(static_cast<std::uint32_t>(random.between(2, 7) * 20 + 4 + i % 12));
        const Vec3 target = glm::mix(corners[0], corners[1], i % 3 == 0 ? 0 : random.unit());
        const Vec3 from = target + (i % 2 == 0 ? 4.f * up : random.inBox({{-1, 3, -1}, {1, 5, 1}}));
        ASSERT_TRUE(raycast({from, target - from}, mesh)) << "ray " << i;
    }
}

TEST(Rays, MissWhatIsBehindOrOutOfReachOrAroundThem) {
    const Sphere ball{{0, 0, -10}, 1};
    EXPECT_EQ(must(raycast({}, ball)).distance, 9);
    EXPECT_FALSE(raycast({.maxDistance = 8.9f}, ball));
    EXPECT_FALSE(raycast({.direction = -forward}, ball));
    EXPECT_FALSE(raycast({.direction = Vec3{0}}, ball));
    EXPECT_FALSE(raycast({ball.center}, ball));
    EXPECT_EQ(must(raycast({{0, 2, 0}, {0, -7, 0}}, Plane{})).distance, 2);
}

} // namespace
} // namespace orrery::test

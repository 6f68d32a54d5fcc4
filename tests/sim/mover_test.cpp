#include <collision/random_shapes.hpp>

#include <orrery/rules.hpp>

namespace orrery::test {
namespace {

/// Each test runs for a character, which is a capsule, and for a car, which is a box.
class Movers : public testing::TestWithParam<bool> {
protected:
    Entity add(const Shape& shape) { return world.spawn(Transform{}, Collider{shape}); }
    Vec3& position() { return world.get<Transform>(body).position; }
    Mover& mover() { return world.get<Mover>(body); }

    /// With gravity. Returns the number of ticks that it ended in the air.
    int walk(Vec3 velocity, int ticks, const std::function<void()>& first = [] {}) {
        int airborne = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            world.beginTick();
            first();
            mover().velocity = {velocity.x, mover().velocity.y - 20 * tickSeconds, velocity.z};
            moveAndSlide(world, collisions);
            bumps += world.events().count<Bumped>();
            airborne += mover().ground ? 0 : 1;
        }
        return airborne;
    }

    static Plane slope(float degrees, float fromX) {
        return {exact::angleAxis(radians(degrees), -forward) * up, {fromX, 0, 0}};
    }

    World world;
    Collisions collisions;
    Entity body = world.spawn(
        Transform{{0, 0.02f, 0}}, Mover{},
        Collider{GetParam() ? Shape{Capsule::standing(1.8f, 0.4f)} : Box{{-0.4f, 0, -0.4f}, {0.4f, 1.8f, 0.4f}}});
    int bumps = 0;
};

TEST_P(Movers, LandOnceAndRestASkinAboveTheGround) {
    const Entity ground = add(Plane{});
    position().y = 3;
    walk({}, 120);
    EXPECT_TRUE(near(position(), {0, 0.01f, 0}, 3e-4f));
    EXPECT_EQ(mover().ground, ground);
    EXPECT_EQ(mover().velocity, Vec3{0});
    EXPECT_EQ(bumps, 1);
}

TEST_P(Movers, CrossTheSeamsOfTilesAndTrianglesAtFullSpeed) {
    for (int x = -1; x < 10; ++x) add(Box{{x, -1, -9}, {x + 1, 0, 9}});
    add(floorMesh(20).transformed({{20, 0, 0}}));
    walk({}, 5);
    EXPECT_EQ(walk({6, 0, 1}, 240), 0);
    EXPECT_TRUE(near(position(), {24, 0.01f, 4}, 2e-3f));
    EXPECT_EQ(bumps, 1);
}

TEST_P(Movers, SlideAlongAWallAndStopInACorner) {
    add(Plane{});
    const Entity wall = add(Box{{2, 0, -9}, {3, 3, 9}});
    add(Box{{-9, 0, 5}, {9, 3, 6}});
    walk({4, 0, 3}, 60);
    EXPECT_TRUE(near(position(), {1.59f, 0.01f, 3}, 2e-3f));
    EXPECT_EQ(mover().wall, wall);
    EXPECT_TRUE(near(mover().velocity, {0, 0, 3}));
    walk({4, 0, 3}, 60);
    EXPECT_TRUE(near(position(), {1.59f, 0.01f, 4.59f}, 2e-3f));
    EXPECT_EQ(bumps, 3);
}

TEST_P(Movers, WalkUpAndDownAGentleSlopeAndDoNotCreepOnIt) {
    add(Plane{});
    add(slope(35, 2));
    walk({}, 5);
    EXPECT_EQ(walk({4, 0, 0}, 90), 0);
    EXPECT_NEAR(position().x, 6, 0.02f);
    const Vec3 resting = position();
    walk({}, 300);
    EXPECT_TRUE(near(position(), resting, 1e-3f));
    EXPECT_EQ(walk({-4, 0, 0}, 90), 0);
    EXPECT_TRUE(near(position(), {0, 0.01f, 0}, 0.02f));
}

TEST_P(Movers, CannotClimbASteepSlope) {
    add(Plane{});
    add(slope(60, 2));
    walk({6, 0, 0}, 200);
    EXPECT_LT(position().y, 0.05f);
}

TEST_P(Movers, ClimbLowStepsAtAnySpeedButNotHighOnes) {
    add(Plane{});
    for (const float step : {1.f, 2.f, 3.f}) add(Box{{step, 0, -9}, {9, step / 4, 9}});
    add(Box{{5, 0, -9}, {9, 0.75f + 0.35f, 9}});
    for (const float speed : {0.5f, 3.f, 12.f}) {
        const int ticks = static_cast<int>(6 * 60 / speed);
        walk({speed, 0, 0}, ticks);
        EXPECT_TRUE(near(position(), {4.59f, 0.76f, 0}, 0.01f)) << speed;
        EXPECT_EQ(walk({-speed, 0, 0}, ticks * 3 / 4), 0) << speed;
        EXPECT_NEAR(position().y, 0.01f, 1e-3f) << speed;
    }
}

TEST_P(Movers, JumpAndAreStoppedByACeiling) {
    add(Plane{});
    add(Box{{-9, 2.5f, -9}, {9, 3, 9}});
    walk({}, 5);
    mover().velocity.y = 10;
    float highest = 0;
    EXPECT_GT(walk({}, 60, [&] { highest = std::max(highest, position().y); }), 15);
    EXPECT_NEAR(highest, 0.69f, 2e-3f);
    EXPECT_TRUE(mover().ground);
}

TEST_P(Movers, RideWhatTheyStandOn) {
    const Entity platform = add(Box{{-1, -1, -1}, {1, 0, 1}});
    walk({}, 5);
    for (const Vec3 step : {Vec3{0.05f, 0.1f, 0}, Vec3{0.05f, -0.1f, 0}})
        EXPECT_EQ(walk({}, 60, [&] { world.get<Transform>(platform).position += step; }), 0);
    EXPECT_TRUE(near(position(), {6, 0.01f, 0}, 2e-3f));
}

TEST_P(Movers, PassThroughTriggersAndOtherLayersButNoThinWall) {
    add(Plane{});
    world.spawn(Transform{{3, 1, 0}}, Collider{.trigger = true});
    world.spawn(Transform{{6, 1, 0}}, Collider{.mask = 2});
    add(Box{{100, 0, -9}, {100, 9, 9}});
    walk({10000, 0, 0}, 10);
    EXPECT_NEAR(position().x, 99.59f, 2e-3f);
}

TEST_P(Movers, AreFreedFromWhatTheyStartInAndWorkFarFromTheOrigin) {
    add(Box{{99000, -1, -9}, {101000, 0, 9}});
    add(Box{{100005, 0, -9}, {100005.1f, 9, 9}});
    position() = {100000, -0.3f, 0};
    walk({6, 0, 0}, 120);
    EXPECT_TRUE(near(position(), {100004.57f, 0.03f, 0}, 0.02f));
}

TEST_P(Movers, NeverEndInsideClutter) {
    RandomShapes shapes{13};
    add(terrain(30, [](float x, float z) { return exact::sin(x) * exact::cos(z) / 2 - 1; }));
    for (int i = 0; i < 60; ++i) {
        const Vec3 place = shapes.random.inBox({{-9, -1, -9}, {9, 1, 9}});
        if (glm::length(place) > 4) add(moved(shapes.any(), place));
    }
    for (int leg = 0; leg < cases(200); ++leg) {
        const Vec3 velocity = shapes.random.direction() * 12.f - position();
        if (leg % 3 == 0 && mover().ground) mover().velocity.y = 8;
        for (int tick = 0; tick < 30; ++tick) {
            walk(velocity, 1);
            int inside = 0;
            collisions.eachOverlap(world, colliderShape(world, body), {.except = body}, [&](Entity) { ++inside; });
            ASSERT_EQ(inside, 0) << "leg " << leg;
            ASSERT_GT(position().y, -1.6f) << "leg " << leg;
        }
    }
    EXPECT_GT(bumps, cases(100));
}

INSTANTIATE_TEST_SUITE_P(MoveAndSlide, Movers, testing::Bool(),
                         [](const auto& each) { return each.param ? "Character" : "Car"; });

} // namespace
} // namespace orrery::test

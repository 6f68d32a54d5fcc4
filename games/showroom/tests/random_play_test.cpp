#include <support/random_play.hpp>

#include <showroom/rules/drive.hpp>

namespace showroom {
namespace {

using namespace orrery;
using namespace orrery::test;

void checkDrive(const Drive& before, const Simulation<Drive>& simulation) {
    const Drive& drive = simulation.rules();
    const auto& place = simulation.world().get<Transform>(drive.car);
    const auto& car = simulation.world().get<Car>(drive.car);
    EXPECT_TRUE(car.speed >= -tuning::topReverseSpeed - 1e-3f && car.speed <= tuning::topSpeed + 1e-3f) << car.speed;
    EXPECT_TRUE(std::abs(car.steer) <= 1 && std::abs(car.rolled) <= 2 * pi);
    EXPECT_EQ(place.position.y, 0);
    EXPECT_LT(largest(glm::abs(place.position)), tuning::plazaReach - 1) << "it is in a wall";
    for (const Vec3 plinth : tuning::plinths)
        EXPECT_GT(glm::distance(place.position, plinth), tuning::plinthRadius + 1) << "it is in a plinth";
    // Turning against a wall pushes it out, but no bump may throw it.
    const Vec3 from = simulation.world().earlierTransform(drive.car).position;
    EXPECT_LT(glm::distance(from, place.position), 1.5f * tuning::topSpeed * tickSeconds);
    EXPECT_LE(drive.gatesPassed - before.gatesPassed, 1);
    EXPECT_EQ(drive.score > 0, simulation.outcome() == Outcome::won);
}

TEST(RandomInputs, BreakNoRuleOfShowroom) {
    const RandomPlay tally = playAtRandom<Drive>(rules(), rules().autopilot, 30000, checkDrive);
    EXPECT_GT(tally.won, 0);
}

} // namespace
} // namespace showroom

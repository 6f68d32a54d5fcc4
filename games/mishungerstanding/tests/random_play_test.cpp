#include <support/random_play.hpp>

#include <mishungerstanding/rules/flight.hpp>

namespace mishungerstanding {
namespace {

using namespace orrery;
using namespace orrery::test;

void checkFlight(const Flight& before, const Simulation<Flight>& simulation) {
    const Flight& flight = simulation.rules();
    const Plan& plan = flight.plan();
    EXPECT_TRUE(flight.speed >= 0 && flight.speed <= tuning::topSpeed);
    EXPECT_TRUE(flight.energyTicks >= 0 && flight.energyTicks <= plan.tankTicks);
    EXPECT_TRUE(flight.kills == before.kills || (flight.kills == before.kills + 1 && before.reloadTicks <= 1));
    EXPECT_TRUE(isFinite(flight.drift) && flight.aim.distance >= 0 && flight.aim.distance <= tuning::laserRange);
    EXPECT_FALSE(plan.invulnerable && simulation.outcome() == Outcome::lost);
    int asteroids = 0;
    simulation.world().each([&](const Body& body, const Asteroid&) {
        ++asteroids;
        // What `judge` relies on: nothing can pass through the ship within a tick.
        const float closing = glm::distance(body.velocity, flight.velocity(simulation.world())) * tickSeconds;
        EXPECT_LT(closing, 2 * (tuning::smallestRock + tuning::shipRadius));
    });
    EXPECT_TRUE(plan.testAsteroids || asteroids <= plan.level.asteroids);
}

TEST(RandomInputs, BreakNoRuleOfMishungerstanding) {
    const RandomPlay tally = playAtRandom<Flight>(rules(), autopilot, 12000, checkFlight);
    EXPECT_GT(tally.lost, 0);
}

} // namespace
} // namespace mishungerstanding

#include <support/random_play.hpp>

#include <droid-runner/rules/runner.hpp>

namespace droid_runner {
namespace {

using namespace orrery;
using namespace orrery::test;

void checkRunner(const Runner& before, const Simulation<Runner>& simulation) {
    const Runner& rules = simulation.rules();
    const Vec3 feet = simulation.world().get<Transform>(rules.droid).position;
    const auto& body = simulation.world().get<Droid>(rules.droid);
    EXPECT_EQ(feet.x, tuning::startX + tuning::runPerTick * static_cast<float>(simulation.ticks()));
    EXPECT_TRUE(feet.y >= 0 && feet.y < tuning::levelHeight + 1.5f) << feet.y;
    EXPECT_TRUE(!body.grounded || feet.y == std::floor(feet.y)) << "it stands on nothing, at " << feet.y;
    EXPECT_TRUE(body.shieldTicksLeft >= 0 && body.shieldTicksLeft <= tuning::shieldTicks);
    EXPECT_TRUE(rules.bolts >= before.bolts && std::cmp_less_equal(rules.bolts, rules.level().bolts.size()));
    if (simulation.outcome() == Outcome::lost) return;
    EXPECT_EQ(simulation.outcome() == Outcome::won, feet.x >= rules.level().exitX());
    EXPECT_TRUE(body.shielded() || !rules.level().crateAt(static_cast<int>(feet.x), static_cast<int>(feet.y + 0.3f)));
}

TEST(RandomInputs, BreakNoRuleOfDroidRunner) {
    const RandomPlay tally = playAtRandom<Runner>(rules(), {}, 30000, checkRunner);
    EXPECT_TRUE(tally.won > 0 && tally.lost > 0);
}

} // namespace
} // namespace droid_runner

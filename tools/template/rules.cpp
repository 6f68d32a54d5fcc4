#include "rules.hpp"

namespace game {
namespace {

// In units a second.
constexpr float playerSpeed = 7;
constexpr float hunterSpeed = 1.5f;
constexpr float hunterSpeedForEachGem = 0.15f;

Vec3 limited(Vec3 vector, float length) {
    return glm::length(vector) > length ? glm::normalize(vector) * length : vector;
}

/// It plays behind the title, and with --autopilot.
Input autopilot(const AnySimulation& simulation) {
    const Chase& rules = simulation.as<Chase>().rules();
    const auto at = [&](Entity entity) { return simulation.world().get<Transform>(entity).position; };
    const Vec3 away = at(rules.player) - at(rules.hunter);
    const Vec3 way = limited(at(rules.gem) - at(rules.player), 1) + away * (3 / glm::dot(away, away));
    return Input{}.setAxis(Axis::x, way.x).setAxis(Axis::y, -way.z);
}

} // namespace

void Chase::start(World& world) {
    player = world.spawn(Transform{{0, 0, 3}}, Renderable{"sphere", "player"});
    hunter = world.spawn(Transform{{0, 0, -6}}, Renderable{"cube", "hunter"});
    gem = world.spawn(Transform{}, Renderable{"models/gem"});
}

void Chase::placeGem(World& world) {
    // The engine's own generator and trigonometry are the same on every machine.
    const float angle = random.between(0.f, 2 * pi);
    const float distance = random.between(3.f, arenaRadius - 1);
    world.teleport(gem, {Vec3{exact::cos(angle), 0, exact::sin(angle)} * distance});
}

void Chase::tick(World& world, const Input& input) {
    const Vec3 push = limited({input.axis(Axis::x), 0, -input.axis(Axis::y)}, 1);
    velocity = glm::mix(velocity, push * playerSpeed, 0.15f);
    Vec3& position = world.get<Transform>(player).position;
    position = limited(position + velocity * tickSeconds, arenaRadius - 0.5f);

    auto& chaser = world.get<Transform>(hunter);
    const float speed = hunterSpeed + hunterSpeedForEachGem * static_cast<float>(score);
    chaser.lookAt(position);
    chaser.position += limited(position - chaser.position, speed * tickSeconds);
    if (glm::distance(position, chaser.position) < 1) outcome = Outcome::lost;

    auto& prize = world.get<Transform>(gem);
    prize.turn(up, 2 * tickSeconds);
    if (glm::distance(position, prize.position) < 1) {
        world.emit(Gathered{prize.position});
        placeGem(world);
        if (++score == gemsToWin) outcome = Outcome::won;
    }
}

RulesInfo info() {
    InputMap inputs = standardInputs();
    inputs.buttons.clear();
    return {.name = "my-game", .inputs = inputs, .autopilot = autopilot};
}

} // namespace game

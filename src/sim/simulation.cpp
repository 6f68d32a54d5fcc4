#include <orrery/sim/simulation.hpp>

#include <algorithm>

namespace orrery {

std::int32_t Setup::option(Id name) const {
    const auto found =
        std::find_if(options.begin(), options.end(), [&](const Option& o) { return Id::of(o.name) == name; });
    ORRERY_ASSERT(found != options.end(), "Setup::option: the setup has no option of that name");
    return found->value;
}

std::string_view nameOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::won: return "won";
    case Outcome::lost: return "lost";
    default: return "playing";
    }
}

detail::OwnSimulation::OwnSimulation(std::unique_ptr<AnySimulation> simulation) : unique_ptr(std::move(simulation)) {}

detail::OwnSimulation::OwnSimulation(const OwnSimulation& other) : unique_ptr(other ? other->copy() : nullptr) {}

detail::OwnSimulation& detail::OwnSimulation::operator=(const OwnSimulation& other) {
    return *this = OwnSimulation{other};
}

void AnySimulation::start(detail::Given given) {
    Rules& rules = writableRules();
    rules.random = Random{given.setup.seed};
    rules.given_ = std::make_shared<const detail::Given>(std::move(given));
    rules.start(world_);
}

void AnySimulation::step(const Input& input, Workers* workers) {
    Rules& rules = writableRules();
    if (rules.outcome != Outcome::playing) return;
    lastInput_ = input.after(lastInput_);
    world_.beginTick();
    world_.lend(workers);
    rules.tick(world_, lastInput_);
    world_.lend(nullptr);
    ++rules.ticks_;
}

std::uint64_t AnySimulation::hash() const {
    const Rules& base = rules();
    Hasher hasher;
    hasher.add(base.ticks_, base.outcome, base.score, base.random, lastInput_);
    hashRules(hasher);
    world_.hash(hasher);
    return hasher.value();
}

} // namespace orrery

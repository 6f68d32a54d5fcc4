#include "store.hpp"

#include <orrery/world/world.hpp>

namespace bench {
namespace {

class OrreryStore final : public Store {
public:
    void create(std::size_t n) override {
        handles_.reserve(n);
        for (std::size_t i = 0; i < n; ++i) handles_.push_back(world_.spawn(positionOf(i), velocityOf(i)));
    }

    void iterate() override {
        world_.each(
            [](Position& position, const Velocity& velocity) { position.value += velocity.value * stepSeconds; });
    }

    void destroy(std::span<const std::uint32_t> numbers) override {
        for (const std::uint32_t number : numbers) world_.destroy(handles_[number]);
    }

    double sum() override {
        double sum = 0;
        world_.each([&](const Position& position) { sum += sumOf(position); });
        return sum;
    }

private:
    orrery::World world_;
    std::vector<orrery::Entity> handles_;
};

} // namespace

std::unique_ptr<Store> orreryStore() {
    return std::make_unique<OrreryStore>();
}

} // namespace bench

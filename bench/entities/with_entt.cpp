// EnTT in two ways: with a group that owns both components, which is its fastest to iterate, and with a plain view,
// which costs nothing to keep up.
#include "store.hpp"

#include <entt/entity/registry.hpp>

namespace bench {
namespace {

template <bool Grouped> class EnttStore final : public Store {
public:
    void create(std::size_t n) override {
        query();
        handles_.reserve(n);
        for (std::size_t i = 0; i < n; ++i) {
            const entt::entity entity = handles_.emplace_back(registry_.create());
            registry_.emplace<Position>(entity, positionOf(i));
            registry_.emplace<Velocity>(entity, velocityOf(i));
        }
    }

    void iterate() override {
        query().each(
            [](Position& position, const Velocity& velocity) { position.value += velocity.value * stepSeconds; });
    }

    void destroy(std::span<const std::uint32_t> numbers) override {
        for (const std::uint32_t number : numbers) registry_.destroy(handles_[number]);
    }

    double sum() override {
        double sum = 0;
        registry_.view<Position>().each([&](const Position& position) { sum += sumOf(position); });
        return sum;
    }

private:
    auto query() {
        if constexpr (Grouped) {
            return registry_.group<Position, Velocity>();
        } else {
            return registry_.view<Position, Velocity>();
        }
    }

    entt::registry registry_;
    std::vector<entt::entity> handles_;
};

} // namespace

std::unique_ptr<Store> enttGroupStore() {
    return std::make_unique<EnttStore<true>>();
}

std::unique_ptr<Store> enttViewStore() {
    return std::make_unique<EnttStore<false>>();
}

} // namespace bench

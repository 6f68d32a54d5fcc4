#include "rules.hpp"

namespace game {

RulesInfo info() {
    return {.name = "memory", .inputs = {.pointers = 1, .pointerArea = table}};
}

void Memory::start(World& world) {
    std::array<std::size_t, cardCount> pictures{};
    for (std::size_t i = 0; i < cardCount; ++i) pictures[i] = i / 2;
    random.shuffle(pictures);

    for (std::size_t place = 0; place < cardCount; ++place) {
        const Vec2 cell{place % columns, place / columns};
        const Vec3 position{-5.75f + 2.3f * cell.x, 2.05f - 2.5f * cell.y, 0};
        world.spawn(Transform{position}, Card{place, pictures[place]});
    }
}

void Memory::tick(World& world, const Input& input) {
    const Input::Pointer pointer = input.pointer();
    if (second && (--waitTicks == 0 || pointer.pressed)) turnBack(world);
    if (!pointer.pressed) return;

    world.each([&](Entity entity, const Transform& transform, const Card& card) {
        const Rect area = Rect::around(Vec2{transform.position}, cardSize);
        if (!card.faceUp && area.contains(pointer.position)) turnUp(world, entity);
    });
}

void Memory::turnUp(World& world, Entity card) {
    world.get<Card>(card).faceUp = true;
    world.emit(Flipped{});
    if (!first) {
        first = card;
        return;
    }

    ++turns;
    auto& one = world.get<Card>(first);
    auto& other = world.get<Card>(card);
    if (one.picture != other.picture) {
        second = card;
        waitTicks = ticksPerSecond;
        streak = 0;
        return;
    }

    one.matched = other.matched = true;
    first = {};
    score += std::int64_t{100} * ++streak;
    world.emit(Matched{});
    if (--pairsLeft == 0) outcome = Outcome::won;
}

void Memory::turnBack(World& world) {
    world.get<Card>(first).faceUp = world.get<Card>(second).faceUp = false;
    first = second = {};
}

} // namespace game

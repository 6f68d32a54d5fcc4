#include "rules.hpp"

#include <orrery/testing/test.hpp>

using namespace game;

namespace {

/// Where the two cards with a picture are. A test may peek.
std::vector<Vec2> pairOf(const World& world, std::size_t picture) {
    std::vector<Vec2> places;
    world.each([&](const Transform& transform, const Card& card) {
        if (card.picture == picture) places.emplace_back(transform.position);
    });
    return places;
}

} // namespace

ORRERY_TEST("two different cards turn back after a second") {
    Playtest<Memory> memory{thisGame(), {.seed = 7}};
    memory.tap(pairOf(memory.world(), 0)[0]);
    memory.tap(pairOf(memory.world(), 1)[0]);
    const Entity card = memory.rules().first;
    ORRERY_EXPECT(memory.world().get<Card>(card).faceUp);

    memory.advance(ticksPerSecond);
    ORRERY_EXPECT(!memory.world().get<Card>(card).faceUp);
    ORRERY_EXPECT(memory.rules().score == 0);
}

ORRERY_TEST("a perfect game scores 4,500") {
    Playtest<Memory> memory{thisGame(), {.seed = 7}};
    for (std::size_t picture = 0; picture < cardCount / 2; ++picture) {
        for (const Vec2 place : pairOf(memory.world(), picture)) memory.tap(place);
    }
    ORRERY_EXPECT(memory.rules().outcome == Outcome::won);
    ORRERY_EXPECT(memory.rules().score == 4500);
    ORRERY_EXPECT(memory.count<Matched>() == 9);
    ORRERY_EXPECT(memory.pinReplay("perfect.replay"));
}

ORRERY_TEST("a card that is tapped shows its picture") {
    Playtest<Memory> memory{thisGame(), {.seed = 7}};
    const Vec2 redSquare = pairOf(memory.world(), 1)[0];
    memory.tap(redSquare);
    memory.advance(30);

    const Result<Image> picture = memory.picture({320, 180});
    ORRERY_EXPECT(picture);
    const Pixel pixel = pixelAt(*picture, Camera::showing(table).project({redSquare, 0}, {16, 9}) / Vec2{16, 9});
    ORRERY_EXPECT(pixel.r > 180 && pixel.g < 100 && pixel.b < 100);
}

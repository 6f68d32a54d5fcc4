#include "game.hpp"

#include "hud.hpp"
#include "palettes.hpp"
#include "ship.hpp"
#include "space.hpp"
#include "wreckage.hpp"

namespace mishungerstanding {

using namespace orrery;

EmbeddedFiles assetFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// It turns exactly as the ship does, so that aiming has no lag. Only its seat swings. After a loss it draws back,
/// and at any end it turns aside for the result.
Camera cameraFor(const Flight& flight, const Transform& ship, const Feel& feel, float flashes) {
    const float pace = flight.speed / tuning::topSpeed;
    const float back = flight.outcome == Outcome::lost ? 1 - std::exp(-1.5f * feel.secondsOver) : 0;
    const float crash = flight.struck ? std::exp(-4 * feel.secondsOver) : 0;
    const float shake = (0.05f * feel.after(feel.killedAt, 0.3f) + 0.6f * crash) * flashes;
    const Vec3 seat = Vec3{0.55f * feel.turn.y, 3.9f - 0.3f * feel.turn.x, 12.5f + 1.5f * pace} *
                          (1 + back * (flight.struck == Kind::hole ? 4.f : 1.2f)) +
                      Vec3{std::sin(feel.seconds * 71), std::sin(feel.seconds * 53), 0} * shake;
    return {.position = ship.apply(seat),
            .target = ship.apply(seat + Vec3{-33 * (1 - std::exp(-4 * feel.secondsOver)), -3.5f - 16 * back, -100}),
            .top = ship.rotation * up,
            .fovDegrees = 54 + 12 * pace,
            .nearDistance = 1,
            .farDistance = 2400};
}

/// It looks past the ship at the hole, and leaves the left of the picture to the menu.
Camera titleCamera(const Transform& ship) {
    const Transform inwards{ship.position, exact::lookAlong(-ship.position)};
    return {.position = inwards.apply({0.5f, 3.2f, 16}),
            .target = inwards.apply({-30, -4, -100}),
            .fovDegrees = 54,
            .nearDistance = 1,
            .farDistance = 2400};
}

const char* headlineOf(const Flight& flight) {
    constexpr std::array deaths{"Smashed", "Burnt up", "Swallowed"};
    if (flight.struck) return deaths.at(static_cast<std::size_t>(*flight.struck));
    return flight.outcome == Outcome::won ? "Outlived" : "Out of energy";
}

class FlightView : public View<Flight> {
public:
    static Presentation presentation() { return mishungerstanding::presentation(); }

    Result<> load(Assets& assets) override { return loadArt(assets); }

    void reset(const Flight& flight, const World&) override {
        feel_ = {};
        wreckage_ = {};
        loadSky(flight.setup().level, services().assets);
        services().audio.playMusic("music/horizon");
    }

    void hear(const Flight& flight, const World& world, const Events& events) override {
        feel_.hear(flight, world, events, services().audio);
        wreckage_.hear(flight, world, events, feel_.seconds);
    }

    void update(const Flight& flight, const World& world, float seconds) override {
        feel_.update(flight, world, seconds, services().audio);
    }

    void draw(const Flight& flight, const World& world, Frame& frame) override {
        const Settings& settings = services().settings;
        const float flashes = settings.softFlashes ? 0.3f : 1;
        const Transform ship = frame.transformOf(world, flight.ship);
        const Stage stage{flight, world, ship,
                          services().onTitle ? titleCamera(ship) : cameraFor(flight, ship, feel_, flashes), flashes};
        frame.camera(stage.camera);
        frame.bloom({.strength = 0.55f});
        frame.draw(world);
        drawBackdrop(stage, frame);
        drawSuns(stage, {settings.get<float>("LenseFlareMinVal"), settings.get<float>("LenseFlareMaxVal")}, frame);
        drawHole(stage, frame);
        wreckage_.draw(stage, feel_.seconds, frame);
        drawShip(stage, feel_, frame);
        drawLaser(stage, feel_, frame);

        if (services().onTitle || flight.outcome != Outcome::playing) return;
        drawMarkers(stage, feel_, frame);
        drawHud(flight, feel_, services(), frame);
    }

    void drawGhost(const Flight& ghost, const World& world, Frame& frame) override {
        frame.draw("ship", frame.transformOf(world, ghost.ship), {.material = "ghost"});
    }

    Summary summarize(const Flight& flight, const World&) const override {
        return {ShortText{headlineOf(flight)},
                {{{ShortText{"KILLS"}, ShortText{flight.kills}},
                  {ShortText{"TIME"}, asClock(flight.ticks() / ticksPerSecond)}}},
                {0.03f, 0.55f}};
    }

private:
    Feel feel_;
    Wreckage wreckage_;
};

} // namespace

Result<> loadArt(Assets& assets) {
    assets.materials.add("ghost",
                         {.shading = Shading::unlit, .color = engineColor.faded(0.4f), .blend = Blend::additive});
    loadSpace(assets);
    loadShip(assets);
    Wreckage::load(assets);
    return assets.load(assetFiles());
}

Game game() {
    return makeGame<FlightView>(rules());
}

} // namespace mishungerstanding

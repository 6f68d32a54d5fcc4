#include "rules.hpp"

#include "level_files.hpp"

#include <orrery/assets/noise.hpp>
#include <orrery/assets/tile_map.hpp>

namespace courier {
namespace {

Input autopilot(const AnySimulation& simulation) {
    const World& world = simulation.world();
    const Vec3 here = world.get<Transform>(simulation.as<Courier>().rules().walker).position;
    Vec3 way{0};
    world.each([&](const Transform& place, const Parcel&) { way = place.position - here; });
    const std::uint32_t tick = simulation.ticks();
    return Input{}
        .setAxis(Stick::across, way.x)
        .setAxis(Stick::along, -way.z)
        .hold(Button::jump, tick % 50 == 0)
        .hold(Button::call, tick % 90 < 10)
        .setPointer(0, exact::onCircle(static_cast<float>(tick) / 30) * 4.f, tick % 70 < 5);
}

} // namespace

Result<Yard> Courier::load(const Setup& setup) {
    const Result<ByteSpan> file = setup.level > 0 ? readFile(levelFiles(), "yard.tmj") : asBytes(setup.customLevel);
    if (!file) return fail(file.error());
    const Result<TileMap> map = decodeTiledJson(*file, setup.customLevelName);
    if (!map) return fail(map.error());
    const TileMap::Property* parcels = map->properties.find("Parcels");
    if (parcels == nullptr || map->layers.empty()) return fail(setup.customLevelName, ": it has no parcels");

    std::vector<Vec3> crates;
    for (int row = 0; row < map->size.y; ++row) {
        for (int column = 0; column < map->size.x; ++column) {
            if (map->tile(map->layers.front(), column, row) != 0)
                crates.emplace_back(4 * column - 6, 0.5f, 4 * row - 4);
        }
    }
    const std::array<Vec3, 5> corners{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 0.8f, 0}}};
    const Result<Hull> rock = Hull::around(corners);
    const Result<TriangleMesh> ramp = TriangleMesh::of(corners, std::array<std::uint32_t, 6>{0, 4, 1, 2, 4, 3});
    if (!rock || !ramp) return fail("the scenery is flat");
    return Yard{crates, static_cast<int>(parcels->number.value_or(1)), *rock, *ramp};
}

void Courier::start(World& world) {
    const auto& yard = data<Yard>();
    world.spawn(Transform{}, Collider{Plane{}});
    world.spawn(Transform{{3, 0, 0}}, Collider{yard.rock}, Renderable{"wedge"});
    world.spawn(Transform{{-3, 0, 1}, exact::angleAxis(0.4f, up), {2, 1, 1}}, Collider{yard.ramp});
    for (const Vec3 crate : yard.crates) world.spawn(Transform{crate}, Collider{}, Renderable{"cube", "striped"});
    world.spawn(Transform{}, Collider{Box::around(Vec3{0}, {2, 0.2f, 2})},
                Patrol{.from = {0, 0.1f, -3}, .to = {0, 0.1f, 3}, .unitsPerSecond = 1.5f});

    walker = world.spawn(Transform{{0, 1, 6}}, Renderable{"courier"}, Mover{.maxSlopeDegrees = 45, .stepHeight = 0.3f},
                         Collider{.shape = Capsule::standing(1.6f, 0.3f), .layers = walkers});
    world.attach(world.spawn(Transform{up * 1.8f, noRotation, Vec3{0.3f}}, Renderable{"sphere"}, Glint{}), walker);
    drone = world.spawn(Transform{}, Follow{.target = walker, .offset = up * 3.f, .lagSeconds = 0.3f});

    for (int i = 0; i < yard.parcels; ++i) order.push_back(i + 1);
    random.shuffle(order);
    for (const std::int32_t worth : order) {
        world.spawn(Transform{random.inBox({{-9, 0.6f, -9}, {9, 0.6f, 9}})}, Renderable{"cube"}, Parcel{worth},
                    Collider{.shape = Sphere{{}, 0.6f}, .layers = things, .mask = walkers, .trigger = true});
    }
    layTrack(std::array<Vec3, 4>{{{-8, 2, 8}, {-8, 3, -8}, {8, 1, -8}, {8, 2, 8}}}, track);
}

void Courier::tick(World& world, const Input& input) {
    updatePatrols(world, tickSeconds);
    walk(world, input);
    throwDarts(world);
    updateFollowers(world, tickSeconds);
    collisions.update(world);
    world.events().each(
        [&](const TouchBegan& began) {
            if (const std::optional<Touch> touch = began.from<Parcel>(world)) {
                score += std::int64_t{10} * world.get<Parcel>(touch->first).worth;
                world.emit(PickedUp{world.worldTransform(touch->first).position});
                world.destroy(touch->first);
            } else if (began.from<Dart>(world) && began.from(walker)) {
                world.add(walker, Stunned{});
            }
        },
        [&](const TouchEnded&) { world.remove<Stunned>(walker); }, [&](const Bumped&) { ++bumps; });
    sense(world);
    if (world.count<Parcel>() == 0) outcome = Outcome::won;
    if (ticks() >= 30 * ticksPerSecond) outcome = Outcome::lost;
}

void Courier::walk(World& world, const Input& input) {
    const float speed = static_cast<float>(setup().option("Speed")) * (world.has<Stunned>(walker) ? 0.5f : 1);
    auto& mover = world.get<Mover>(walker);
    mover.velocity = {TiltCurve{}(input.axis(Stick::across)) * speed, mover.velocity.y - 20 * tickSeconds,
                      -input.axis(Stick::along) * speed};
    if (mover.ground && input.pressed(Button::jump)) mover.velocity.y = 7;
    if (input.released(Button::call)) lastCall = static_cast<int>(ticks());
    if (const Input::Pointer pointer = input.pointer(); pointer.pressed) lastCall = pointer.position;
    auto& place = world.get<Transform>(walker);
    place.rotation =
        exact::slerp(place.rotation, exact::lookAlong({mover.velocity.x, 0, mover.velocity.z - 0.01f}), 0.2f);
    moveAndSlide(world, collisions);
}

void Courier::throwDarts(World& world) {
    if (ticks() % 20 == 0) {
        Transform place = alongTrack(track, random.between(0.f, 3.f));
        place.lookAt(world.worldTransform(walker).apply(up) + random.direction() * 0.3f);
        const Dart dart{place.rotation * forward * 40.f, ticks() + 30 + random.below(20)};
        world.spawn(place, dart, Collider{.shape = Sphere{{}, 0.1f}, .layers = things, .trigger = true, .swept = true});
    }
    world.eachInParallel([](Transform& place, const Dart& dart) {
        place.position += dart.velocity * tickSeconds;
        place.turnLocal(forward, radians(10));
    });
    world.each([&](Entity entity, const Dart& dart, Without<Parcel>) {
        if (dart.diesAt == ticks()) world.destroy(entity);
    });
}

void Courier::sense(const World& world) {
    const Transform eye = world.worldTransform(drone);
    if (const auto hit = collisions.raycast(world, {eye.position, -up}, {.mask = scenery})) sensed += hit->distance;
    if (const auto hit = collisions.cast(world, Sphere{eye.position, 0.4f}, {2, -6, 1}, {.except = walker}))
        sensed += hit->normal.x;
    collisions.eachOverlap(world, Sphere{eye.position, 4}, {.triggers = true},
                           [&](Entity near) { sensed += near.index; });
    const float t = static_cast<float>(ticks()) * tickSeconds;
    sensed += exact::sin(t) + exact::tan(t / 40) + exact::atan2(t, 3) + exact::acos(exact::cos(t)) + exact::exp(-t) +
              exact::log(t + 1) + exact::pow(t, 0.3f) + exact::eulerAngles(world.get<Transform>(walker).rotation).yaw +
              noise(eye.position, 3, setup().seed);
}

RulesInfo info() {
    return {.name = "courier",
            .version = 1,
            .levels = 2,
            .customLevels = true,
            .options = {{.name = "Speed", .standard = 5, .min = 1, .max = 9}},
            .inputs = {.buttons = {{"jump", {Key::space, Key::padSouth}}, {.name = "call", .keys = {Key::c}}},
                       .axes = {{"across",
                                 {Key::a},
                                 {Key::d},
                                 Analog::leftX,
                                 0.1f,
                                 {"left", "right"},
                                 MouseAxis::none,
                                 TiltAxis::roll},
                                {.name = "along", .negative = {Key::s}, .positive = {Key::w}, .analog = Analog::leftY}},
                       .pointers = 1,
                       .pointerArea = {{-8, -8}, {8, 8}}},
            .autopilot = autopilot};
}

} // namespace courier

// A sun, planets and moons: a transform hierarchy, materials, a mesh made in code, and text.
#include <orrery/orrery.hpp>
using namespace orrery;

struct Orbit {
    float radiansPerSecond = 0;
};

struct Planets : Rules {
    /// An arm turns about `center` and carries a ball. Returns the end of the arm, which can carry more.
    Entity addBody(World& world, Entity center, float distance, float size, Id material) {
        const Quat heading = exact::angleAxis(random.between(-pi, pi), up);
        const Entity arm = world.spawn(Transform{.rotation = heading}, Orbit{1.5f / distance});
        const Entity end = world.spawn(Transform{right * distance});
        world.attach(arm, center);
        world.attach(end, arm);
        world.attach(world.spawn(Transform{.scale = Vec3{size}}, Renderable{"sphere", material}), end);
        world.attach(world.spawn(Transform{.scale = {distance, 1, distance}}, Renderable{"track"}), center);
        return end;
    }

    void start(World& world) override {
        const Entity sun = world.spawn(Transform{}, Renderable{"sphere", "sun"});
        addBody(world, sun, 1.2f, 0.3f, "rock");
        addBody(world, addBody(world, sun, 2.3f, 0.5f, "sea"), 0.55f, 0.16f, "rock");
        addBody(world, addBody(world, sun, 3.8f, 0.7f, "gas"), 0.7f, 0.2f, "sea");
    }

    void tick(World& world, const Input& input) override {
        const float seconds = tickSeconds * (1 + 4 * input.axis(Axis::x));
        world.each(
            [&](Transform& transform, const Orbit& orbit) { transform.turn(up, orbit.radiansPerSecond * seconds); });
    }
};

struct PlanetsView : View<Planets> {
    Result<> load(Assets& assets) override {
        assets.materials.add("sun", {.color = rgb(0xffb830), .emissive = rgb(0xe08010)});
        assets.materials.add("rock", {.color = rgb(0xc9a58c)});
        assets.materials.add("sea", {.color = rgb(0x3f8fe8), .specular = 0.6f});
        assets.materials.add("gas", {.color = rgb(0xe87f4f)});
        assets.models.add("track",
                          Model::of(MeshBuilder{}.segments(72).torus(1, 0.006f).mesh(), {.color = rgb(0xc8a050)}));
        return {};
    }

    void draw(const Planets&, const World& world, Frame& frame) override {
        frame.camera({.position = {0, 5, 8}, .target = {0, -0.5f, 0}, .fovDegrees = 40, .minAspect = 1.6f});
        frame.light(Sun{});
        frame.draw(world);
        frame.text("Left and right turn the handle", {.position = {32, 32}});
    }
};

ORRERY_GAME("planets", Planets, PlanetsView)

// A cube that spins, and turns the other way at each press of space, click or tap.
#include <orrery/orrery.hpp>
using namespace orrery;

struct Spin {
    float radiansPerSecond = 1;
};

struct Cubes : Rules {
    void start(World& world) override { world.spawn(Transform{}, Renderable{"cube"}, Spin{}); }
    void tick(World& world, const Input& input) override {
        world.each([&](Transform& transform, Spin& spin) {
            if (input.pressed(Action::primary)) spin.radiansPerSecond *= -1;
            transform.turn(up, spin.radiansPerSecond * tickSeconds);
        });
    }
};

struct CubesView : View<Cubes> {
    void draw(const Cubes&, const World& world, Frame& frame) override {
        frame.camera({.position = {0, 1.5f, 2.5f}, .target = {0, 0, 0}});
        frame.light(Sun{});
        frame.draw(world);
    }
};

ORRERY_GAME("cubes", Cubes, CubesView)

// The swarm as a game would write it.
#include "swarm.hpp"

#include <orrery/orrery.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>

namespace bench {

using namespace orrery;

namespace {

struct Drift {
    Vec3 step;
};

struct Swarm : Rules {
    void start(World&) override {}
    void tick(World& world, const Input&) override {
        world.each([](Transform& transform, const Drift& drift) {
            transform.position += drift.step;
            transform.turn(up, turnPerFrame);
        });
    }
};

class OrrerySwarm final : public SwarmProgram {
public:
    Result<> start(const std::vector<Cube>& cubes) {
        std::array<Id, cubeColors.size()> materials;
        for (std::size_t i = 0; i < materials.size(); ++i) {
            materials[i] = Id::of(concat("paint ", i));
            assets_.materials.add(materials[i], {.color = cubeColors[i] * 0.6f, .specular = 0});
        }
        for (const Cube& cube : cubes) {
            simulation_.editWorld().spawn(Transform{cube.position, exact::angleAxis(cube.heading, up)},
                                          Renderable{"cube", materials[cube.material]}, Drift{cube.step});
        }

        Result<std::unique_ptr<Platform>> platform = openHeadless(pictureSize);
        if (!platform) return fail(platform.error());
        platform_ = std::move(*platform);
        Result<Renderer> renderer =
            Renderer::create([&](const char* name) { return platform_->glFunction(name); }, assets_, {.samples = 1});
        if (!renderer) return fail(renderer.error());
        renderer_ = std::make_unique<Renderer>(std::move(*renderer));
        return {};
    }

    /// Halfway between two ticks, as a real frame is, although the others interpolate nothing.
    void frame() override {
        simulation_.step();
        draw(0.5f);
    }

    Image picture() override {
        draw(1);
        return renderer_->readPicture();
    }

    int drawCalls() const override { return renderer_->stats().sceneDrawCalls; }

private:
    void draw(float blend) {
        frame_.begin(pictureSize, blend);
        frame_.camera(swarmCamera);
        frame_.light(Sun{});
        frame_.background({black, black});
        frame_.draw(simulation_.world());
        const Result<> rendered = renderer_->render(frame_);
        ORRERY_ASSERT(rendered, "The swarm could not be drawn");
        renderer_->finish();
    }

    Simulation<Swarm> simulation_;
    Assets assets_;
    Frame frame_;
    std::unique_ptr<Platform> platform_;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace

MadeSwarm orrerySwarm(const std::vector<Cube>& cubes) {
    auto program = std::make_unique<OrrerySwarm>();
    if (const Result<> started = program->start(cubes); !started) return fail(started.error());
    return std::unique_ptr<SwarmProgram>{std::move(program)};
}

} // namespace bench

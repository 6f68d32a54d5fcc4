// The swarm as a game would write it.
#include "swarm.hpp"

#include <orrery/assets/mesh_builder.hpp>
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
        world.eachInParallel([](Transform& transform, const Drift& drift) {
            transform.position += drift.step;
            transform.turn(up, turnPerFrame);
        });
    }
};

class OrrerySwarm final : public SwarmProgram {
public:
    OrrerySwarm(SwarmScene scene, std::size_t threads) : scene_(scene), workers_(threads) {}

    Result<> start(const std::vector<Cube>& cubes) {
        spawn(cubes);
        Result<std::unique_ptr<Platform>> platform = openHeadless(pictureSize);
        if (!platform) return fail(platform.error());
        platform_ = std::move(*platform);
        Result<Renderer> renderer = Renderer::create([&](const char* name) { return platform_->glFunction(name); },
                                                     assets_, {.samples = 1, .workers = &workers_});
        if (!renderer) return fail(renderer.error());
        renderer_ = std::make_unique<Renderer>(std::move(*renderer));
        return {};
    }

    /// Halfway between two ticks, as a real frame is, although the others interpolate nothing.
    void frame() override {
        simulation_.step({}, &workers_);
        if (scene_ == SwarmScene::panning) camera_.target = exact::angleAxis(0.002f, up) * camera_.target;
        draw(0.5f);
    }

    Image picture() override {
        draw(1);
        return renderer_->readPicture();
    }

    std::map<std::string, std::size_t> counts() const override {
        return {{"draw_calls", renderer_->stats().sceneDrawCalls}, {"drawn", renderer_->stats().modelsDrawn}};
    }

private:
    void spawn(const std::vector<Cube>& cubes) {
        std::array<Id, cubeColors.size()> materials;
        for (std::size_t i = 0; i < materials.size(); ++i) {
            materials[i] = Id::of(concat("paint ", i));
            assets_.materials.add(materials[i], {.color = cubeColors[i] * 0.6f, .specular = 0});
        }
        std::vector<Id> models{"cube"};
        while (scene_ == SwarmScene::meshes && models.size() < 500) {
            const float height = 1 - static_cast<float>(models.size()) / 1000;
            models.push_back(Id::of(concat("box ", models.size())));
            assets_.models.add(models.back(), Model::of(MeshBuilder{}.box({1, height, 1}).mesh(), {}));
        }

        World& world = simulation_.editWorld();
        const bool still = scene_ == SwarmScene::still || scene_ == SwarmScene::panning;
        Entity last;
        for (std::size_t i = 0; i < cubes.size(); ++i) {
            const Cube& cube = cubes[i];
            const bool linked = scene_ == SwarmScene::chains && i % 4 != 0;
            const Transform transform{linked ? 1.5f * right : cube.position, exact::angleAxis(cube.heading, up)};
            const Renderable renderable{models[i % models.size()], materials[cube.material]};
            const Entity entity =
                still ? world.spawn(transform, renderable) : world.spawn(transform, renderable, Drift{cube.step});
            if (linked) world.attach(entity, last);
            last = entity;
        }
    }

    void draw(float blend) {
        frame_.begin(pictureSize, blend);
        frame_.camera(camera_);
        frame_.light(Sun{});
        frame_.background({black, black});
        frame_.draw(simulation_.world());
        const Result<> rendered = renderer_->render(frame_);
        ORRERY_ASSERT(rendered, "The swarm could not be drawn");
        renderer_->finish();
    }

    SwarmScene scene_;
    Workers workers_;
    Camera camera_ = swarmCamera;
    Simulation<Swarm> simulation_;
    Assets assets_;
    Frame frame_;
    std::unique_ptr<Platform> platform_;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace

MadeSwarm orrerySwarm(const std::vector<Cube>& cubes, SwarmScene scene, std::size_t threads) {
    auto program = std::make_unique<OrrerySwarm>(scene, threads);
    if (const Result<> started = program->start(cubes); !started) return fail(started.error());
    return std::unique_ptr<SwarmProgram>{std::move(program)};
}

} // namespace bench

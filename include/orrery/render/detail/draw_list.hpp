#pragma once

#include <orrery/render/camera.hpp>
#include <orrery/render/effects.hpp>
#include <orrery/render/lights.hpp>
#include <orrery/render/look.hpp>
#include <orrery/render/particles.hpp>
#include <orrery/world/renderable.hpp>
#include <orrery/world/world.hpp>

#include <optional>
#include <variant>
#include <vector>

namespace orrery::detail {

/// What a frame has been asked to draw. `Renderer` reads it.
struct DrawList {
    /// A `Look` whose poses are in `poses`.
    struct StoredLook {
        Look look;
        std::size_t firstPose = 0;
        std::size_t poseCount = 0;
    };

    struct ModelDraw {
        Renderable renderable;
        Transform transform;
        StoredLook stored;
    };

    struct WorldDraw {
        const World* world;
        StoredLook stored;
    };

    /// An entity that its world's draw leaves out.
    struct Exception {
        const World* world;
        Entity entity;
    };

    struct Line {
        Vec4 from;
        Vec4 to;
        Color color;
        Vec4 style; ///< its width, and 1 where it is on top
    };

    struct Scene {
        Camera camera;
        Sun sun{.color = black};
        std::optional<Ambient> ambient;
        Fog fog;
        Background background;
        Id sky;
        float skyBrightness = 1;
        std::optional<Probe> probe;
        Exposure exposure;
        Bloom bloom{.strength = 0};
        Effect lens;
        Effect effect;
    };

    Int2 pixels{1};
    float blend = 1;
    double seconds = 0;
    Scene scene;
    std::vector<ModelDraw> models;
    std::vector<WorldDraw> worlds;
    std::vector<Exception> exceptions;
    std::vector<PartPose> poses;
    std::vector<Line> lines;
    std::vector<SpotLight> lights; ///< a point light has a cone of 180 degrees
    std::vector<Flare> flares;
    std::vector<std::variant<Particles, Emitter>> particles;
};

} // namespace orrery::detail

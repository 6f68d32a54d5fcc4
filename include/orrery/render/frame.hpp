#pragma once

#include <orrery/assets/animation.hpp>
#include <orrery/core/transform.hpp>
#include <orrery/render/camera.hpp>
#include <orrery/render/canvas.hpp>
#include <orrery/render/effects.hpp>
#include <orrery/render/lights.hpp>
#include <orrery/render/particles.hpp>
#include <orrery/world/renderable.hpp>
#include <orrery/world/world.hpp>

#include <span>
#include <vector>

namespace orrery {

/// Changes one named part of a model. Its offset and visibility also apply to the parts below it.
struct PartPose {
    Id part{};
    Transform offset{}; ///< in the part's own space
    Id material{};
    bool visible = true;
    std::array<float, 4> weights{}; ///< added to those of its first morph targets
};

/// How one draw differs from the model as it was made.
struct Look {
    Id material{};                     ///< replaces every material
    Color tint = white;                ///< multiplies the colour. An opacity under 1 makes the model see-through.
    Transform offset{};                ///< in the model's own space
    std::span<const PartPose> parts{}; ///< copied by the draw call
    bool shadows = true;               ///< whether it casts and takes them. A backdrop is cheaper without.
    bool reflected = true;             ///< whether the frame's `Probe` sees it
    Animator animation{};              ///< `parts` are posed on top of it
};

struct LineStyle {
    Color color = white;
    float width = 2;    ///< in canvas units, at any distance
    bool onTop = false; ///< whether it shows through what is in front of it
};

namespace detail {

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

} // namespace detail

/// One picture, as a view describes it. The calls can come in any order: the renderer culls, sorts and instances them
/// afterwards. Nothing carries over to the next frame, and nothing here touches the GPU. Its `Canvas` lies over the
/// scene.
class Frame : public Canvas {
public:
    /// It starts with room for some thousands of calls, and grows only past that.
    Frame();

    /// Clears it. Worlds will be drawn `blend` of the way through their last tick.
    void begin(Int2 pixels, float blend = 1, Rect safePixels = {});

    // ---- The scene

    void camera(const Camera& camera) { list_.scene.camera = camera; }
    void light(const Sun& sun) { list_.scene.sun = sun; }
    void light(const Ambient& ambient) { list_.scene.ambient = ambient; }
    void fog(const Fog& fog) { list_.scene.fog = fog; }
    void background(const Background& background) { list_.scene.background = background; }

    /// Up to 1,024 can be in view. A pixel pays only for those that reach its part of the picture.
    void light(const SpotLight& spot);
    void light(const PointLight& point) {
        light({point.position, forward, point.color, point.range, point.halfDistance, 180, 180});
    }

    /// One of `Assets::skies`.
    void sky(Id name, float brightness = 1) {
        list_.scene.sky = name;
        list_.scene.skyBrightness = brightness;
    }

    void probe(const Probe& probe) { list_.scene.probe = probe; }

    void exposure(const Exposure& exposure) { list_.scene.exposure = exposure; }
    void bloom(const Bloom& bloom) { list_.scene.bloom = bloom; }
    void flare(const Flare& flare);

    /// Works on the opaque things and the sky. What it makes blooms, and see-through things are drawn over it.
    void lens(const Effect& effect) { list_.scene.lens = effect; }

    /// Works on the whole scene, just before tone mapping.
    void effect(const Effect& effect) { list_.scene.effect = effect; }

    /// What shaders and emitters go by. The app sets it to the time that the view has been updated for.
    void time(double seconds) { list_.seconds = seconds; }
    float seconds() const { return static_cast<float>(list_.seconds); }

    void draw(const Particles& particles);
    void draw(const Emitter& emitter);

    /// Draws every entity that has a `Transform` and a `Renderable`. The world is read when the frame is rendered, and
    /// must last until then.
    void draw(const World& world, const Look& look = {});

    /// Draws one such entity its own way, and has `draw(world)` leave it out.
    void draw(const World& world, Entity entity, const Look& look);

    /// Has `draw(world)` leave an entity out.
    void hide(const World& world, Entity entity);

    /// Draws a model that is no entity.
    void draw(Id model, const Transform& transform, const Look& look = {});

    /// An unlit line between two points of the scene. Lines are drawn after models, in the order of the calls.
    void line(Vec3 from, Vec3 to, const LineStyle& style = {});

    /// Where a live entity is in this frame. Aim cameras with it, or they will judder.
    Transform transformOf(const World& world, Entity entity) const { return world.worldTransform(entity, list_.blend); }

    /// How far through the last tick this frame is, from 0 to 1.
    float blend() const { return list_.blend; }

    const detail::DrawList& list() const { return list_; }

private:
    detail::DrawList::StoredLook store(const Look& look);

    detail::DrawList list_;
};

} // namespace orrery

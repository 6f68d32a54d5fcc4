#pragma once

#include <orrery/render/camera_view.hpp>
#include <orrery/render/decal.hpp>
#include <orrery/render/effects.hpp>
#include <orrery/render/indirect_light.hpp>
#include <orrery/render/lights.hpp>
#include <orrery/render/look.hpp>
#include <orrery/render/particles.hpp>
#include <orrery/render/reflection_probe.hpp>
#include <orrery/world/renderable.hpp>
#include <orrery/world/world.hpp>

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace orrery {
class RenderContext;
}

namespace orrery::detail {

class RenderExtension;
class ViewSet;

/// The parts of the renderer that a game links only if it calls for them, in the order in which they run.
enum class RenderPart : std::uint8_t {
    particles,
    sky,
    sunShadows,
    lights, ///< point and spot lights, and their shadows
    bakedLight,
    reflectionProbes,
    liveProbe,
    ambientOcclusion,
    decals,
    heightFog,
    depthOfField,
    motionBlur,
    bloom,
    flares,
    toneMappers,
    colorGrading,
    count,
};

/// What a frame has been asked to draw. `Renderer` reads it.
struct DrawList {
    /// A `Look` with its layers. Its large and rare parts are kept apart, so that a plain draw copies little.
    struct StoredLook {
        Id material;
        Color tint;
        Transform offset;
        std::uint32_t layers;
        std::uint32_t pose; ///< 1 + its place in `poses`; 0 for the rest pose
        bool shadows;
        bool reflected;
        bool perfectMirror = false; ///< it takes the renderer's own material for that
    };

    struct Slice {
        std::uint32_t first;
        std::uint32_t count;
    };

    /// All that a `Look` does to the parts of a model.
    struct StoredPose {
        Slice parts; ///< of `partPoses`
        Slice transforms;
        Slice weights;
        std::uint32_t animator; ///< 1 + its place in `animators`; 0 for none
        Id variant;
    };

    template <class T> struct Layered {
        T item;
        std::uint32_t layers;
    };

    struct Mirror {
        std::size_t draw; ///< in `models`
        std::optional<std::uint32_t> shownLayers;
    };

    struct ModelDraw {
        Renderable renderable;
        Transform transform;
        StoredLook look;
    };

    struct WorldDraw {
        const World* world;
        StoredLook look;
    };

    /// An entity that its world's draw leaves out.
    struct Exception {
        const World* world;
        Entity entity;
    };

    /// How some of `models` move: as `motion` says, or as the entity does that one of them shows.
    struct MovingModels {
        DrawnMotion motion;
        std::size_t first;
        std::size_t end;
        const World* world = nullptr;
        Entity entity{};
    };

    struct Line {
        Vec4 from;
        Vec4 to;
        Color color;
        float width;
        float onTop; ///< 0 or 1
        std::uint32_t layers;
        std::uint32_t padding = 0; ///< to the size of an instance
    };

    /// The main camera's settings. Another view has a copy, with its own changes.
    struct Scene {
        Camera camera;
        std::uint32_t layers = RenderLayers::all;
        Sun sun{.color = black};
        std::optional<Ambient> ambient;
        Fog fog;
        Background background;
        Id sky;
        float skyBrightness = 1;
        float skyTurnDegrees = 0;
        std::optional<Probe> probe;
        Exposure exposure;
        Bloom bloom{.strength = 0};
        Effect lens;
        Effect effect;
        std::optional<AmbientOcclusion> occlusion;
        std::optional<BakedLight> bakedLight;
        std::optional<HeightFog> heightFog;
        std::optional<DepthOfField> depthOfField;
        std::optional<MotionBlur> motionBlur;
        std::optional<ColorGrading> grading;
        bool showsSky = true;
        bool showsFlares = true;
        bool showsLightShadows = true; ///< those of point and spot lights
    };

    Int2 pixels{1};
    float blend = 1;
    double seconds = 0;
    Scene scene;
    bool hasCamera = false;
    std::vector<CameraView> views;
    std::vector<Mirror> mirrors;

    /// Makes what draws those two. Only `Frame::view` and `Frame::mirror` name that code, so a game that calls neither
    /// does not link it.
    std::unique_ptr<ViewSet> (*makeViewSet)() = nullptr;

    /// Likewise, what makes each of the optional parts that a frame has called for. The renderer keeps what it made.
    using MakeExtension = std::unique_ptr<RenderExtension> (*)(RenderContext& context);
    std::array<MakeExtension, static_cast<std::size_t>(RenderPart::count)> extensions{};

    void need(RenderPart part, MakeExtension make) { extensions[static_cast<std::size_t>(part)] = make; }

    std::vector<ModelDraw> models;
    std::vector<WorldDraw> worlds;
    std::vector<Exception> exceptions;
    std::vector<MovingModels> motions;
    std::vector<StoredPose> poses;
    std::vector<PartPose> partPoses;
    std::vector<Transform> transforms;
    std::vector<float> weights;
    std::vector<Animator> animators;
    std::vector<Line> lines;
    std::vector<Layered<SpotLight>> lights; ///< a point light has a cone of 180 degrees
    std::vector<Layered<Flare>> flares;
    std::vector<Layered<ProjectedDecal>> decals;
    std::vector<ReflectionProbe> reflectionProbes;
    std::vector<Layered<std::variant<Particles, Emitter>>> particles;
};

} // namespace orrery::detail

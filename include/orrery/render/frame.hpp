#pragma once

#include <orrery/render/canvas.hpp>
#include <orrery/render/detail/draw_list.hpp>

#include <utility>

namespace orrery {

struct LineStyle {
    Color color = white;
    float width = 2;    ///< in canvas units, at any distance
    bool onTop = false; ///< whether it shows through what is in front of it
};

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

    /// The main camera, which fills the screen and shows what is on any of `layers`.
    void camera(const Camera& camera, std::uint32_t layers = RenderLayers::all) {
        list_.scene.camera = camera;
        list_.scene.layers = layers;
        list_.hasCamera = true;
    }

    // The lights are always inlined, so that a game whose lights never ask for shadows links no code for them.
    [[gnu::always_inline]] void light(const Sun& sun) {
        list_.scene.sun = sun;
        if (sun.shadowDistance > 0) needSunShadows();
    }

    void light(const Ambient& ambient) { list_.scene.ambient = ambient; }
    void fog(const Fog& fog) { list_.scene.fog = fog; }
    void background(const Background& background) { list_.scene.background = background; }

    /// Of those in view, the 1,024 that add most to the picture are used. A pixel pays only for those that reach its
    /// part of the picture.
    [[gnu::always_inline]] void light(const SpotLight& spot) {
        if (spot.shadows) needLightShadows();
        addLight(spot);
    }

    [[gnu::always_inline]] void light(const PointLight& point) {
        light({point.position, forward, point.color, point.range, point.halfDistance, 180, 180, point.shadows,
               point.shadowNearDistance});
    }

    /// One of `Assets::skies`. It turns about the vertical, anticlockwise as seen from above.
    void sky(Id name, float brightness = 1, float turnDegrees = 0);

    void probe(const Probe& probe);
    void reflectionProbe(const ReflectionProbe& probe);
    void bakedLight(const BakedLight& light);
    void ambientOcclusion(const AmbientOcclusion& occlusion = {});
    void heightFog(const HeightFog& fog = {});

    /// Of those in view, the `RenderOptions::maxDecals` that look largest are drawn.
    void decal(const ProjectedDecal& decal);

    void exposure(const Exposure& exposure) {
        list_.scene.exposure = exposure;
        if (exposure.toneMapper != ToneMapper::standard) needToneMappers();
    }
    void bloom(const Bloom& bloom);
    void flare(const Flare& flare);
    void depthOfField(const DepthOfField& focus = {});
    void motionBlur(const MotionBlur& blur = {});
    void colorGrading(const ColorGrading& grading);

    /// Works on the opaque things and the sky. What it makes blooms, and transparent things are drawn over it.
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

    /// Calls `function`, and tells motion blur how the models that it draws are moving. Entities need none of this.
    template <class Function> void moving(const DrawnMotion& motion, Function function) {
        const std::size_t first = list_.models.size();
        function();
        list_.motions.push_back({motion, first, list_.models.size()});
    }

    /// An unlit line between two points of the scene. Lines are drawn after models, in the order of the calls.
    void line(Vec3 from, Vec3 to, const LineStyle& style = {});

    // ---- More cameras

    /// Adds a camera. Those with a texture are drawn first, then the main camera, then the others, each over the ones
    /// before. A frame that has a view on the screen has a main camera only if `camera` is called too.
    ///
    /// Returns where the view is on the canvas, which is nowhere for one with a texture.
    ViewPlacement view(const CameraView& view);

    /// The viewport of player `index`, from 0, when `count` players share the screen. They fill it in rows, in the grid
    /// that suits its shape.
    Rect splitScreen(int index, int count) const;

    void mirror(const PlanarMirror& mirror);

    /// Calls `function`, and puts all that it draws on these of the 32 render layers, one for each bit: models, worlds,
    /// mirrors, particles, lines, point and spot lights, and flares. All else is on the first layer, whose mask is 1.
    template <class Function> void onLayers(std::uint32_t layers, Function function) {
        const std::uint32_t outer = std::exchange(layers_, layers);
        function();
        layers_ = outer;
    }

    // ---- Between ticks

    /// Where a live entity is in this frame. Aim cameras with it, or they will judder.
    Transform transformOf(const World& world, Entity entity) const { return world.worldTransform(entity, list_.blend); }

    /// How far through the last tick this frame is, from 0 to 1.
    float blend() const { return list_.blend; }

    const detail::DrawList& list() const { return list_; }

private:
    detail::DrawList::StoredLook store(const Look& look);
    void addLight(const SpotLight& spot);
    void needSunShadows();
    static void needLightShadows();
    void needToneMappers();

    detail::DrawList list_;
    std::uint32_t layers_ = 1;
};

} // namespace orrery

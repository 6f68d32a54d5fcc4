#include "model_view.hpp"

#include <orrery/orrery.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// How far the user has moved the camera from where it started.
struct Orbit : Rules {
    Vec2 drag{0}; ///< in radians: round the vertical, and upwards
    Vec2 lastPointer{0};
    float zoom = 1;
    std::uint32_t animation = 0;
    ORRERY_FIELDS(drag, lastPointer, zoom, animation);

    void tick(World&, const Input& input) override {
        const Input::Pointer pointer = input.pointer();
        if (pointer.held && !pointer.pressed) drag += (lastPointer - pointer.position) * 0.2f;
        lastPointer = pointer.position;
        drag += Vec2{input.axis(0), input.axis(1)} * (2 * tickSeconds);
        zoom = std::clamp(zoom * (1 - input.axis(2) * 1.5f * tickSeconds), 0.1f, 4.f);
        if (input.pressed(0)) ++animation;
    }
};

/// The model keeps its size, since what glass absorbs goes by the world's units. The stage is scaled to it instead, and
/// its middle is moved to the origin, where floats are finest.
class ModelView : public View<Orbit> {
public:
    ModelView(const Model& model, const ModelViewOptions& options)
        : model_(model), options_(options), triangles_(model.triangles()) {
        const Box box = model.bounds();
        const bool hasSize = box.min.x <= box.max.x && box.size() != Vec3{0};
        middle_ = hasSize ? box.center() : Vec3{0};
        radius_ = hasSize ? glm::length(box.size()) / 2 : 1;
        floorHeight_ = hasSize ? -box.size().y / 2 : 0;

        constexpr float margin = 1.23f; // round the model's bounding sphere
        target_ = options.target.value_or(middle_) - middle_;
        distance_ = margin * radius_ / std::sin(radians(options.fovDegrees / 2));
        if (const Vec3 back = options.eye ? *options.eye - middle_ - target_ : Vec3{0}; back != Vec3{0}) {
            angles_ = {std::atan2(back.x, back.z),
                       std::clamp(std::atan2(back.y, std::hypot(back.x, back.z)), -steepest, steepest)};
            distance_ = glm::length(back);
        }
    }

    Result<> load(Assets& assets) override {
        assets.models.add("model", model_);
        if (options_.baked != nullptr) {
            assets.irradianceGrids.add("level", options_.baked->irradianceGrids.entries().front().asset);
            for (const auto& sky : options_.baked->skies.entries()) assets.skies.add(sky.name, sky.asset);
        }
        assets.models.add("floor",
                          Model::of(MeshBuilder{}.segments(64).at(-up * 0.035f).cylinder(1.15f, 0.06f, 0.02f).mesh(),
                                    {.color = rgb(0x9098a4), .specular = 0}));
        assets.skies.add("sky", options_.studio ? *options_.studio
                                                : Sky::daylight({.zenith = rgb(0x8fa8cc),
                                                                 .horizon = rgb(0xb8c2d0),
                                                                 .ground = rgb(0x4a5260),
                                                                 .clouds = 0.3f,
                                                                 .side = 128}));
        return {};
    }

    /// A studio shows the model at rest until the user asks for an animation.
    void update(const Orbit& orbit, const World&, float seconds) override {
        if (!model_.animations.empty() && (!options_.studio || orbit.animation > 0))
            animator_.play(Id::of(nameOf(orbit)), animator_.now.name ? 0.25f : 0);
        animator_.update(seconds);

        angles_ += orbit.drag - std::exchange(lastDrag_, orbit.drag);
        angles_.y = std::clamp(angles_.y, -steepest, steepest);
    }

    void draw(const Orbit& orbit, const World&, Frame& frame) override {
        const Camera camera = cameraOf(orbit);
        frame.camera(camera);
        frame.draw("model", {-middle_}, {.animation = animator_, .variant = Id::of(options_.variant)});
        if (options_.baked != nullptr && !options_.studio) {
            drawBakedLight(camera, frame);
            return;
        }
        frame.sky("sky");
        if (options_.studio) {
            frame.exposure({.toneMapping = false});
            return;
        }

        frame.light(
            Sun{.direction = {0.5f, -0.8f, -0.65f}, .shadowDistance = glm::length(camera.position) + 2 * radius_});
        frame.bloom({});
        if (camera.position.y > floorHeight_) frame.draw("floor", {up * floorHeight_, noRotation, Vec3{radius_}});

        const std::size_t count = model_.animations.size();
        const TextStyle style{.position = frame.safeArea().min + 28.f, .size = 24, .outline = black.faded(0.6f)};
        frame.text(count == 0 ? ShortText{triangles_, " triangles"}
                              : ShortText{triangles_, " triangles\n", orbit.animation % count + 1, " of ", count, ": ",
                                          nameOf(orbit)},
                   style);
    }

private:
    static constexpr float steepest = 1.57f; ///< radians, just short of straight above, where a camera has no top

    void drawBakedLight(const Camera& camera, Frame& frame) const {
        const IrradianceGrid& grid = options_.baked->irradianceGrids.entries().front().asset;
        const float reach = glm::distance(camera.position + middle_, grid.bounds().center());
        lightAsBaked(frame, services().assets, {.grid = "level", .position = -middle_},
                     reach + glm::length(grid.bounds().size()) / 2);
        frame.ambientOcclusion({.radius = largest(grid.spacing) / 2});
        frame.background({grid.sky.above * grid.sky.brightness, grid.sky.below * grid.sky.brightness});
    }

    Camera cameraOf(const Orbit& orbit) const {
        const float distance = distance_ * orbit.zoom;
        const Vec3 position = target_ + exact::fromEulerAngles({angles_.x, -angles_.y}) * -forward * distance;
        const float farthest = glm::length(position) + 8 * radius_; // with room for an animation to stray
        return {.position = position,
                .target = target_,
                .fovDegrees = options_.fovDegrees,
                .minAspect = options_.eye ? 0.f : 1.f,
                .nearDistance = std::max(distance / 100, farthest / 1e5f),
                .farDistance = farthest};
    }

    const std::string& nameOf(const Orbit& orbit) const {
        return model_.animations[orbit.animation % model_.animations.size()].name;
    }

    const Model& model_;
    const ModelViewOptions& options_;
    std::size_t triangles_;
    Vec3 middle_{0};
    float radius_ = 1;
    float floorHeight_ = 0;
    Vec3 target_{0};
    float distance_ = 1;
    Vec2 angles_{0.6f, 0.35f};
    Vec2 lastDrag_{0};
    Animator animator_;
};

} // namespace

Game modelViewer(const RulesInfo& info, Presentation presentation, const Model& model,
                 const ModelViewOptions& options) {
    return {describe<Orbit>(info), std::move(presentation),
            [&] { return std::make_unique<ModelView>(model, options); }};
}

} // namespace orrery

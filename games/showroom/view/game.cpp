#include "game.hpp"

#include "hud.hpp"

#include <orrery/render/decal_marks.hpp>

namespace showroom {

using namespace orrery;

EmbeddedFiles assetFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

const std::vector<std::string> cameraNames{"behind", "left", "ahead", "right"}; // a quarter turn apart

constexpr std::uint32_t carLayer = 2; // which skid marks do not land on
constexpr SkidTrailLook rubber{
    .decal = {.tint = black.faded(0.5f)}, .width = 0.6f, .linkLength = 1.5f, .life = {12, 6}, .capacity = 128};

/// How hard the rear tyres slide, from 0 to 1: in a fast turn, or under the brakes.
float skidOf(const Car& car) {
    const float pace = std::abs(car.speed) / tuning::topSpeed;
    const float braking = car.throttle * car.speed < 0 ? 1.f : 0.f;
    return glm::smoothstep(0.3f, 0.7f, pace * std::max(std::abs(car.steer), braking));
}

/// The tyres roll and steer, and the body leans.
std::array<PartPose, 6> posesOf(const Car& car, Vec2 lean, float blend) {
    const float rolled = car.rolled - car.speed * tickSeconds / tuning::wheelRadius * (1 - blend);
    const Quat roll = exact::angleAxis(-rolled, right);
    const Quat steer = exact::angleAxis(-0.45f * car.steer, up);
    return {{{"body", {.rotation = exact::fromEulerAngles({.pitch = lean.y, .roll = lean.x})}},
             {"front left", {.rotation = steer * roll}},
             {"front right", {.rotation = steer * roll}},
             {"rear left", {.rotation = roll}},
             {"rear right", {.rotation = roll}},
             {.part = "tail lights", .material = car.throttle < 0 ? Id{"braking"} : Id{}}}};
}

class DriveView : public View<Drive> {
public:
    static Presentation presentation() {
        return {
            .title = "Showroom",
            .tagline = "One lap of the plaza, in a car like a mirror.",
            .theme = {.accent = rgb(0xffc25a),
                      .onAccent = rgb(0x241402),
                      .panel = rgb(0x161a26).faded(0.95f),
                      .control = rgb(0x2e3448)},
            .tips =
                {{"The lap",
                  "Drive through each lit gate in turn. The clock starts at the first, and less time is more points.",
                  gateColor},
                 {"The ghost", "Your best lap drives beside you."}},
            .settings = {{.name = "Camera", .value = cameraNames[0], .label = "Camera", .choices = cameraNames},
                         {.name = "Statue", .value = std::string{}, .max = 4096}},
            .raceBest = true,
            .demanding = true};
    }

    Result<> load(Assets& assets) override {
        assets.materials.add("braking", {.shading = Shading::unlit, .color = rgb(0xff2010) * 7});
        assets.materials.add("ghost",
                             {.shading = Shading::unlit, .color = gateColor.faded(0.16f), .blend = Blend::additive});
        loadHud(assets);
        const Result<> loaded = assets.load(assetFiles());
        const Result<> arranged = scenery_.load(assets, services().settings.get<std::string>("Statue"));
        return loaded ? arranged : loaded;
    }

    void reset(const Drive& drive, const World&) override {
        show_ = {};
        show_.cameraAngle = wantedAngle(drive);
        services().audio.playMusic("music/plaza");
    }

    void hear(const Drive& drive, const World&, const Events& events) override {
        Audio& audio = services().audio;
        events.each(
            [&](const GatePassed& passed) {
                audio.play(drive.outcome == Outcome::won ? Id{"finish"} : Id{"gate"},
                           {.pitch = exact::pow(2, static_cast<float>(passed.gate) / 12)});
                // From the posts and outwards, since the camera comes through the middle.
                const Transform gate = gatePlace(passed.gate);
                for (const float side : {-1.f, 1.f}) {
                    show_.sparks.add({.count = 90,
                                      .lifeSeconds = 0.9f,
                                      .area = Box::around(gate.apply({side * tuning::gateWidth / 2, 3, 0}), Vec3{0.5f}),
                                      .velocity = gate.rotation * Vec3{side * 3, 13, -16},
                                      .scatter = 5,
                                      .gravity = up * -16.f,
                                      .look = {.size = {0.22f, 0.08f},
                                               .color = {gateColor * 4, gateColor.faded(0)},
                                               .streakSeconds = 0.04f}});
                }
            },
            [&](const Bumped& bump) {
                audio.play("bump", {.volume = std::min(bump.speed / 20, 1.f)});
                const Vec3 at{bump.point.x, 0.8f, bump.point.z};
                show_.sparks.add({.count = static_cast<int>(bump.speed * 3),
                                  .lifeSeconds = 0.6f,
                                  .area = {at, at},
                                  .velocity = (bump.normal + up) * 4.f,
                                  .scatter = 10,
                                  .gravity = up * -25.f,
                                  .look = {.size = {0.14f, 0.05f},
                                           .color = {rgb(0xffb040) * 6, rgb(0xff4010).faded(0)},
                                           .streakSeconds = 0.04f}});
            });
    }

    void update(const Drive& drive, const World& world, float seconds) override {
        const auto& car = world.get<Car>(drive.car);
        const bool driving = drive.outcome == Outcome::playing;
        const float pace = driving ? car.speed / tuning::topSpeed : 0;
        show_.seconds += seconds;
        show_.sparks.update(seconds);
        for (std::size_t side = 0; side < show_.skids.size(); ++side) {
            const Vec3 tyre = world.get<Transform>(drive.car).apply({side == 0 ? -1.33f : 1.33f, 0, 2.1f});
            show_.skids[side].extend(tyre, up, driving ? skidOf(car) : 0);
            show_.skids[side].update(seconds);
        }
        show_.lean = {exact::easeTowards(show_.lean.x, 0.05f * car.steer * pace, 8, seconds),
                      exact::easeTowards(show_.lean.y, driving ? 0.014f * car.throttle : 0, 6, seconds)};
        show_.runOut = exact::easeTowards(show_.runOut, drive.outcome == Outcome::won ? 10.f : 0,
                                          std::abs(car.speed) / 10, seconds);
        show_.aside = exact::easeTowards(show_.aside, services().onTitle || !driving ? -6.f : 0, 4, seconds);
        show_.cameraAngle = exact::easeTowards(show_.cameraAngle, wantedAngle(drive), driving ? 9 : 2.5f, seconds);

        Audio& audio = services().audio;
        const Voice motor{.volume = 0.35f + 0.45f * std::abs(pace) + (driving ? 0.2f * std::abs(car.throttle) : 0),
                          .pitch = 0.8f + 1.7f * std::abs(pace)};
        audio.keepPlaying(show_.motor, "motor", motor);
    }

    void draw(const Drive& drive, const World& world, Frame& frame) override {
        Transform car = frame.transformOf(world, drive.car);
        car.position = car.apply(forward * show_.runOut);
        const Quat around = car.rotation * exact::angleAxis(show_.cameraAngle, up);
        const Vec3 aside = around * right * show_.aside; // to put the car beside the menu
        const Camera camera{.position =
                                car.position + around * -forward * tuning::cameraDistance + up * tuning::cameraHeight,
                            .target = car.position + aside + up * 2.5f,
                            .fovDegrees = tuning::fovDegrees,
                            .nearDistance = 1,
                            .farDistance = 900};
        frame.camera(camera);
        frame.probe({car.position + up * 1.5f});
        frame.bloom({.strength = services().settings.softFlashes ? 0.3f : 0.6f, .threshold = 1.3f});

        scenery_.draw(drive, car.position, show_.seconds, frame);
        const bool driving = drive.outcome == Outcome::playing;
        frame.onLayers(carLayer, [&] {
            frame.draw(world, drive.car,
                       {.offset = {forward * show_.runOut},
                        .parts = posesOf(world.get<Car>(drive.car), show_.lean, driving ? frame.blend() : 1),
                        .reflected = false});
        });
        if (services().quality != Quality::low) {
            frame.ambientOcclusion({.radius = 1.5f});
            for (const SkidTrail& skid : show_.skids) skid.draw(frame);
        }
        show_.sparks.draw(frame);
        if (!services().onTitle) drawHud(drive, world, camera, services(), frame);
    }

    void drawGhost(const Drive& drive, const World& world, Frame& frame) override {
        frame.draw(world, drive.car, {.material = "ghost", .offset = {.scale = Vec3{0.98f}}, .reflected = false});
    }

    Summary summarize(const Drive& drive, const World&) const override {
        if (drive.outcome != Outcome::won) return {ShortText{"Out of time"}};
        return {ShortText{"Lap done"}, {{{ShortText{"TIME"}, lapTime(drive.lapTicks)}}}, {0.02f, 0.3f}};
    }

private:
    float wantedAngle(const Drive& drive) const {
        const auto first =
            std::find(cameraNames.begin(), cameraNames.end(), services().settings.get<std::string>("Camera")) -
            cameraNames.begin();
        const bool posing = services().onTitle || drive.outcome != Outcome::playing;
        return -pi / 2 *
               (static_cast<float>(static_cast<std::uint32_t>(first) + drive.cameraTurns) + (posing ? 1.5f : 0));
    }

    Scenery scenery_;

    /// All that is only for show. Each run starts it afresh.
    struct Show {
        float seconds = 0;
        float cameraAngle = 0;
        float aside = 0;
        float runOut = 0; ///< how far it has rolled on past the finish
        Vec2 lean{0};
        Bursts sparks;
        std::array<SkidTrail, 2> skids{SkidTrail{rubber}, SkidTrail{rubber}};
        VoiceId motor = VoiceId::none;
    } show_;
};

} // namespace

Game game() {
    return makeGame<DriveView>(rules());
}

} // namespace showroom

// A car that drifts round a yard at sunset: decals, height fog, depth of field, motion blur, a tone mapper and a grade.
#include <orrery/orrery.hpp>
using namespace orrery;

struct Drift : View<Rules> {
    static constexpr std::uint32_t cars = 2; // a render layer that decals keep off
    static constexpr Vec3 toSun{-0.75f, 0.22f, -0.6f};
    static constexpr std::array<Vec3, 4> wheels{
        {{-0.85f, 0, 1.2f}, {0.85f, 0, 1.2f}, {-0.85f, 0, -1.2f}, {0.85f, 0, -1.2f}}};
    static constexpr float turnRate = 1.3f; // radians a second

    float seconds = 0;
    std::array<SkidTrail, 2> skids;
    DecalMarks scorches;

    /// It circles the origin with its nose turned in, and the middle of its circle wanders.
    Transform car() const {
        const Quat round = exact::angleAxis(seconds * turnRate, up);
        return {round * (right * (8 + 1.2f * std::sin(seconds * 0.5f))), round * exact::angleAxis(0.6f, up)};
    }

    Result<> load(Assets& assets) override {
        assets.skies.add(
            "dusk", Sky::daylight({.zenith = rgb(0x3a5f9e), .horizon = rgb(0xe8b890), .toSun = toSun, .side = 128}));
        assets.materials.add("concrete", {.color = rgb(0x8a8c90), .specular = 0});
        assets.materials.add("paint", {.shading = Shading::physical, .color = rgb(0xd02818), .roughness = 0.3f});
        assets.materials.add("dark", {.shading = Shading::physical, .color = rgb(0x202228), .roughness = 0.6f});
        assets.materials.add("lamp", {.shading = Shading::unlit, .color = rgb(0xffa850) * 20});
        assets.images.add("arrow", Image::of({64, 64}, [](Vec2 at) {
                              const float across = std::abs(at.x - 0.5f);
                              return white.faded(at.y < 0.5f ? glm::step(across, at.y * 0.8f)
                                                             : glm::step(across, 0.15f));
                          }));
        assets.images.add("embers", Image::of({64, 64}, [](Vec2 at) {
                              const float cracks = std::abs(std::sin(at.x * 31 + 3 * std::sin(at.y * 17)) *
                                                            std::sin(at.y * 27 + at.x * 9));
                              return white * std::max(1 - 9 * cracks - 3 * glm::distance(at, Vec2{0.5f}), 0.f);
                          }));
        assets.colorTables.add("evening",
                               ColorTable::of({.temperature = 0.1f, .contrast = 1.25f, .saturation = 1.25f}));
        return {};
    }

    /// It starts with two laps of marks on the ground.
    void reset(const Rules& rules, const World& world) override {
        while (seconds < 9.05f) update(rules, world, tickSeconds);
    }

    void update(const Rules&, const World&, float elapsed) override {
        const bool backfires = std::floor(seconds + elapsed) > std::floor(seconds);
        seconds += elapsed;
        for (std::size_t i = 0; i < skids.size(); ++i) {
            skids[i].update(elapsed);
            skids[i].extend(car().apply(wheels[i]), up, 0.8f + 0.2f * std::sin(seconds * 5));
        }
        scorches.update(elapsed);
        if (backfires)
            scorches.add({.transform = ProjectedDecal::at(car().apply({0, 0, 2.4f}), up, 2, seconds),
                          .tint = black.faded(0.85f),
                          .emissive = rgb(0xff5010) * 12,
                          .emissiveMap = "embers"},
                         {.seconds = 8, .glowSeconds = 2});
    }

    void draw(const Rules&, const World&, Frame& frame) override {
        const Transform body = car();
        frame.camera(
            {.position = body.apply({5.5f, 2.6f, 6}), .target = body.apply({0, 0.6f, 0.6f}), .fovDegrees = 42});
        frame.sky("dusk", 0.8f);
        frame.light(Sun{.direction = -toSun, .color = rgb(0xffc890) * 3, .shadowDistance = 30});

        frame.heightFog(
            {.color = rgb(0x9098b0), .density = 0.02f, .falloffHeight = 4, .startDistance = 8, .sunGlow = 0.3f});
        frame.depthOfField({.aperture = 0.08f});
        frame.motionBlur({.shutterSeconds = 1.f / 45});
        frame.exposure({.toneMapper = ToneMapper::agx});
        frame.colorGrading({"evening"});

        drawYard(frame);
        for (const SkidTrail& skid : skids) skid.draw(frame);
        scorches.draw(frame);
        frame.onLayers(cars, [&] {
            frame.moving({glm::cross(up * turnRate, body.position), up * turnRate}, [&] { drawCar(frame, body); });
        });
    }

    static void drawYard(Frame& frame) {
        frame.draw("cube", {.position = -up, .scale = {900, 2, 900}}, {.material = "concrete"});
        for (int i = 0; i < 24; ++i) {
            const float angle = radians(15.f * static_cast<float>(i));
            const Vec3 out = exact::angleAxis(angle, up) * right;
            const auto storeys = static_cast<float>(2 + i * 7 % 5);
            frame.draw("cube", {out * (35 + 9.f * static_cast<float>(i % 4)), noRotation, {6, 5 * storeys, 6}},
                       {.material = "concrete", .shadows = false});
            frame.draw("cube", {out * 19.f, noRotation, {0.12f, 3, 0.12f}}, {.material = "dark"});
            frame.draw("sphere", {out * 19.f + up * 1.6f, noRotation, Vec3{0.16f}}, {.material = "lamp"});
            if (i % 2 == 0)
                frame.decal({.transform = ProjectedDecal::at(out * 10.5f, up, 2.2f, angle),
                             .image = "arrow",
                             .tint = rgb(0xffd030)});
            if (i % 4 == 1)
                frame.decal(
                    {.transform = ProjectedDecal::at(out * 5.f, up, 3.5f), .tint = rgb(0x404040), .roughness = 0.05f});
        }
    }

    static void drawCar(Frame& frame, const Transform& body) {
        frame.draw("cube", body * Transform{up * 0.55f, noRotation, {1.7f, 0.5f, 3.8f}}, {.material = "paint"});
        frame.draw("cube", body * Transform{{0, 1, 0.3f}, noRotation, {1.45f, 0.45f, 1.7f}}, {.material = "dark"});
        for (const Vec3 wheel : wheels)
            frame.draw("sphere", body * Transform{wheel + up * 0.36f, noRotation, {0.4f, 0.74f, 0.74f}},
                       {.material = "dark"});
    }
};

ORRERY_GAME("drift", Rules, Drift)

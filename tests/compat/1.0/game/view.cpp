#include "rules.hpp"

#include <orrery/app/app.hpp>
#include <orrery/assets/star_field.hpp>
#include <orrery/assets/synth.hpp>
#include <orrery/orrery.hpp>

namespace courier {
namespace {

struct Depot : Screen {
    App* app = nullptr;
    bool insured = false;
    float tip = 1;
    int route = 0;
    std::string note = "Fragile";

    void build(Ui& ui) override {
        Column column{ui.dialog("Depot", {600, 640}), ui.theme.gap};
        ui.label(column.take(40), ui.compact() ? "Hello" : "Welcome back", anchors::center);
        ui.toggle(column.take(60), "Insurance", insured);
        ui.slider(column.take(60), "Tip", tip, 0, 5, 0.5f, ShortText{tip});
        ui.choice(column.take(60), "Route", route, 2, route == 0 ? "Short" : "Safe");
        ui.textField(column.take(60), "Note", note, 20);
        Row row{column.takeLast(60), 10};
        const auto level =
            ui.list(column.rest, 2, 50, [&](int index, Rect area) { ui.label(area, ShortText{index + 1}); });
        if (level) app->play(*level + 1, 7);
        if (ui.button(row.take(row.share(2)), "Scores")) app->open(Menu::scores);
        if (ui.button(row.rest, "Back") || ui.back()) ui.close();
    }
};

class CourierView : public View<Courier> {
public:
    static Presentation presentation() {
        return {.title = "Courier",
                .tagline = "Mind the darts.",
                .theme = {.accent = rgb(0xffb040), .cornerRadius = 8},
                .tips = {{"Parcels", "Pick them all up.", rgb(0xffd040)}},
                .levelNames = {"Yard", "Yard again"},
                .settings = {{.name = "Zoom", .value = 8, .min = 4, .max = 20, .label = "Zoom"}},
                .touchControls =
                    {{{.kind = TouchControl::Kind::stick, .anchor = anchors::bottomLeft, .offset = {150, -150}}}},
                .raceBest = true,
                .seeds = true};
    }

    Result<> load(Assets& assets) override {
        Model courier = Model::of(MeshBuilder{}.at(up * 0.8f).capsule(0.3f, 1.6f).mesh(),
                                  {.shading = Shading::physical, .color = rgb(0x40a0ff), .metallic = 0.2f});
        courier.addPart(
            {.name = "hat", .parent = 0, .transform = {up * 1.6f}},
            {{MeshBuilder{}.segments(8).color(rgb(0xff4040)).cone(0.3f, 0, 0.4f).torus(0.3f, 0.05f).mesh()}});
        courier.animations.push_back({"bob", {{.part = 1, .seconds = {0, 1}, .values = {0, 1.6f, 0, 0, 1.7f, 0}}}});
        assets.models.add("courier", std::move(courier));
        assets.models.add("stars", starField(20));
        assets.images.add("checks", Image::of({4, 4}, [](Vec2 at) { return at.x < 0.5f ? white : black; }));
        assets.materials.add("striped",
                             {.texture = "checks", .wrap = Wrap::mirror, .shader = "stripes", .values = Vec4{9}});
        assets.materials.add("chrome", {.mirror = 1, .reflection = Reflection::live});
        assets.skies.add("day", Sky::daylight({.side = 16}));
        assets.sounds.add("hum", synthesize(Tone{.wave = Wave::saw, .fromHertz = 90, .sustain = 1}));
        assets.soundEvents.add("drone", {.samples = {"hum"}, .bus = Bus::effects, .loop = true});
        depot_.app = &services().app;
        services().kernel.add(TaskPriority::update + 1, [this] { ++frames_; });
        if (assets.models.find("wedge") == nullptr) return fail("the assets were not loaded first");
        return {};
    }

    void reset(const Courier&, const World&) override {
        sparks_ = {};
        animator_.play("bob");
        services().audio.stopMusic();
        services().clock.setTimeScale(1);
    }

    void hear(const Courier& rules, const World&, const Events& events) override {
        events.each([&](const PickedUp& parcel) {
            services().audio.play("pickup", {.volume = 0.8f, .position = parcel.at});
            sparks_.add({.count = 20, .area = Box::around(parcel.at, Vec3{0.2f}), .scatter = 3});
            services().saves.raise("best", rules.score);
        });
        if (rules.outcome == Outcome::lost && !services().watching) services().ui.open(depot_);
    }

    void update(const Courier& rules, const World& world, float seconds) override {
        sparks_.update(seconds);
        animator_.update(seconds);
        services().audio.setListener({.position = world.get<Transform>(rules.walker).position});
        services().audio.keepPlaying(hum_, "drone", {.position = world.get<Transform>(rules.drone).position});
    }

    void draw(const Courier& rules, const World& world, Frame& frame) override {
        const Vec3 walker = frame.transformOf(world, rules.walker).position;
        const auto zoom = static_cast<float>(services().settings.get<int>("Zoom"));
        frame.camera({.position = walker + Vec3{0, 0.5f, 1} * zoom, .target = walker + up, .fovDegrees = 50});
        frame.sky("day");
        frame.light(Sun{.direction = {-1, -2, -1}, .shadowDistance = 30});
        frame.light(Ambient{.above = white * 0.3f});
        frame.light(PointLight{.position = walker + up * 3.f, .range = 5});
        frame.light(SpotLight{.position = walker + up * 5.f, .direction = -up, .color = white * 0.2f});
        frame.fog({rgb(0xcfe2f2), 20, 80});
        frame.probe({up * 4.f});
        frame.bloom({.strength = services().settings.softFlashes ? 0.1f : 0.3f});
        frame.exposure({.gain = 1});
        frame.flare({.position = {1, 2, 1}, .radius = 0.02f, .distant = true});
        frame.effect({"fade", {Vec4{1}}});

        const std::array<PartPose, 1> poses{{{.part = "hat", .visible = !world.has<Stunned>(rules.walker)}}};
        frame.draw(world, rules.walker, {.parts = poses, .animation = animator_});
        frame.draw(world);
        frame.draw("sphere", {up * 4.f}, {.material = "chrome"});
        frame.draw("stars", {.scale = Vec3{300}}, {.shadows = false, .reflected = false});
        frame.draw("cube", {-up * 0.5f, noRotation, {24, 1, 24}}, {.tint = rgb(0x40a040)});
        frame.draw(
            Emitter{.name = "exhaust", .position = frame.transformOf(world, rules.drone).position, .perSecond = 20});
        frame.line(walker, walker + right, {.color = rgb(0xffff00), .width = 3});
        sparks_.draw(frame);
        drawColliders(frame, world, things);
        if (!services().onTitle) drawHud(rules, frame);
    }

    void drawGhost(const Courier& ghost, const World& world, Frame& frame) override {
        frame.draw(world, ghost.walker, {.tint = white.faded(0.3f)});
    }

    Summary summarize(const Courier& rules, const World&) const override {
        return {ShortText{"Delivered"}, {{{ShortText{"BUMPS"}, ShortText{rules.bumps}}}}};
    }

private:
    void drawHud(const Courier& rules, Canvas& canvas) const {
        const Rect plate = anchored(canvas.safeArea(), anchors::topLeft, {300, 150});
        canvas.panel(plate, rgb(0xff0000));
        canvas.border(plate, white, 0, 2);
        canvas.text(ShortText{rules.score, " in ", frames_},
                    {.position = plate.at(anchors::top), .size = 24, .anchor = anchors::top});
        canvas.bar(Column{plate}.takeLast(10), static_cast<float>(rules.ticks()) / 1800, white);
        canvas.sprite("checks", Rect::around(plate.max, Vec2{32}), {.part = sheetCell(1, {2, 2}), .radians = 0.3f});
        drawHint(canvas, services().ui, ShortText{services().buttonKeys(Button::jump), " jumps"});
    }

    Depot depot_;
    Bursts sparks_;
    Animator animator_;
    VoiceId hum_ = VoiceId::none;
    int frames_ = 0;
};

} // namespace
} // namespace courier

ORRERY_GAME(courier::info(), courier::Courier, courier::CourierView)

#include "scenery.hpp"

#include <orrery/assets/gltf.hpp>

namespace showroom {

using namespace orrery;

namespace {

// Late afternoon. The sun is low, and ahead of the straight at the back.
constexpr Vec3 toSun{0.78f, 0.36f, 0.5f};

constexpr float plinthTop = 3;

Quat yaw(float radians) {
    return exact::angleAxis(radians, up);
}

void drawGates(const Drive& drive, Vec3 car, float seconds, Frame& frame) {
    const bool racing = drive.outcome == Outcome::playing;
    for (std::uint32_t gate = 0; gate < tuning::gates.size(); ++gate) {
        const bool next = racing && gate == drive.nextGate();
        const std::array<PartPose, 1> lit{{{.part = "light", .material = next ? Id{"next gate"} : Id{}}}};
        frame.draw("gate", gatePlace(gate), {.parts = lit});
    }
    if (!racing) return;
    const Transform gate = gatePlace(drive.nextGate());
    frame.light(PointLight{gate.position + up * 5.f, gateColor * 0.9f, 16});

    // Chevrons run along the ground towards it.
    const float distance = glm::distance(car, gate.position);
    const Vec3 way = (car - gate.position) / std::max(distance, 1.f);
    for (int i = 0; i < 6; ++i) {
        const float along = 7 * (static_cast<float>(i + 1) - glm::fract(seconds * 1.2f));
        const float shown = std::min({along / 5, (42 - along) / 10, (distance - 6 - along) / 6, 1.f});
        if (shown > 0)
            frame.draw("arrow", {gate.position + way * along, exact::lookAlong(-way), {1.5f, 1, 2.4f}},
                       {.tint = rgb(0x0898e8).faded(shown), .shadows = false});
    }
}

} // namespace

Result<> Scenery::load(Assets& assets, const std::string& statue) {
    const Sky::Atmosphere air{.toSun = toSun, .clouds = 0.3f, .ground = rgb(0x9c8c78), .sun = false, .seed = 4};
    Sky sky = Sky::atmosphere(air);
    sunlight_ = air.sunlight();
    haze_ = sky.radianceAlong({-toSun.z, 0.03f, toSun.x});
    assets.skies.add("evening", std::move(sky));
    assets.materials.add("next gate", {.shading = Shading::unlit, .color = gateColor * 4});

    Random random;
    while (trees_.size() < 130) {
        const Vec3 place = random.inBox({{-165, 0, -165}, {165, 0, 165}});
        const Transform tree{place, yaw(random.between(0.f, 2 * pi)), Vec3{random.between(0.9f, 1.5f)}};
        const bool clearOfTheCamera = largest(glm::abs(place)) > tuning::plazaReach + tuning::cameraDistance + 4;
        if (clearOfTheCamera && glm::length(place) < 185)
            trees_.emplace_back(trees_.size() % 2 == 0 ? Id{"tree"} : Id{"cypress"}, tree);
    }

    Result<Model> own = statue.empty() ? Model{} : loadGltf(statue, {}, nullptr, wholeGltf);
    if (own && own->triangles() > 0) {
        statues_[1] = {"own statue", {}, own->animations.empty() ? Id{} : Id::of(own->animations[0].name)};
        assets.models.add("own statue", std::move(*own));
    }
    for (Statue& each : statues_) {
        const Model* model = assets.models.find(each.model);
        const Box box = model != nullptr ? model->bounds() : Box{Vec3{0}, Vec3{1}};
        const float scale = 13 / std::max(largest(box.size()), 1e-9f);
        each.fit = {-Vec3{box.center().x, box.min.y, box.center().z} * scale, noRotation, Vec3{scale}};
    }
    return own ? Result<>{} : fail("Statue: ", own.error().message);
}

void Scenery::draw(const Drive& drive, Vec3 car, float seconds, Frame& frame) const {
    frame.sky("evening");
    frame.light(Sun{.direction = -toSun, .color = sunlight_, .shadowDistance = 95, .discDegrees = 3});
    frame.fog({haze_, 90, 760});
    frame.flare({.position = toSun, .radius = 0.025f, .distant = true, .color = rgb(0xffe0b0)});

    frame.draw("ground", {});
    for (const auto& [model, place] : trees_) frame.draw(model, place, {.shadows = false});
    for (int side = 0; side < 4; ++side) {
        const Quat turn = yaw(static_cast<float>(side) * pi / 2);
        for (int i = 0; i < 16; ++i)
            frame.draw("wall", {turn * Vec3{11 * (static_cast<float>(i) - 7.5f), 0, tuning::plazaReach}, turn});
    }

    const std::array<PartPose, 3> orbits{{{"orbit 1", {.rotation = yaw(seconds * 1.1f)}},
                                          {"orbit 2", {.rotation = yaw(seconds * 0.7f + 2)}},
                                          {"orbit 3", {.rotation = yaw(seconds * 0.45f + 4)}}}};
    for (std::size_t i = 0; i < statues_.size(); ++i) {
        const Statue& statue = statues_[i];
        frame.draw("plinth", {tuning::plinths[i]});
        frame.draw(statue.model, {tuning::plinths[i] + up * plinthTop, yaw(seconds * 0.1f)},
                   {.offset = statue.fit,
                    .parts = std::span{orbits}.first(statue.model == "orrery" ? 3 : 0),
                    .animation = {{statue.animation, seconds}}});
    }
    drawGates(drive, car, seconds, frame);
}

} // namespace showroom

#include "puppet.hpp"

#include <array>

namespace droid_runner {

using namespace orrery;

namespace {

constexpr float towardsCamera = -0.6f; // radians, so that the face shows
constexpr float stridesPerUnit = 0.95f;

struct Pose {
    Transform whole{.rotation = yaw(towardsCamera)};
    Transform body, head, eyes, antenna, rightArm, leftArm, rightLeg, leftLeg;

    void draw(Frame& frame, const World& world, Entity droid, Color tint) const {
        const std::array<PartPose, 8> parts{{{"body", body},
                                             {"head", head},
                                             {"eyes", eyes},
                                             {"antenna", antenna},
                                             {"right arm", rightArm},
                                             {"left arm", leftArm},
                                             {"right leg", rightLeg},
                                             {"left leg", leftLeg}}};
        frame.draw(world, droid, {.tint = tint, .offset = whole, .parts = parts});
    }
};

/// The stride follows the distance run, so the feet never slide.
Pose running(float x, float airborne, float rise) {
    const float phase = x * stridesPerUnit * 2 * pi;
    const float swing = exact::sin(phase);
    const auto limb = [&](float run, float jump) { return Transform{.rotation = roll(glm::mix(run, jump, airborne))}; };

    Pose pose;
    pose.body = limb(-0.17f, rise * 1.6f - 0.08f);
    pose.body.position.y = (0.012f + 0.035f * std::abs(swing)) * (1 - airborne);
    pose.head = limb(0.12f + 0.04f * exact::cos(2 * phase), 0.1f + rise);
    pose.antenna = limb(0.4f + 0.25f * exact::sin(2 * phase), 0.3f + rise * 5);
    pose.rightLeg = limb(swing + 0.1f, 1);
    pose.leftLeg = limb(0.1f - swing, -0.8f);
    pose.rightArm = limb(-swing, -1.3f);
    pose.leftArm = limb(swing, 1.7f);
    return pose;
}

/// The droid is thrown back, and its head and limbs fly off. `height` is that of its feet above the ground behind it.
Pose broken(float seconds, float height) {
    const float thrown = easeOut(seconds, 0, 0.9f);
    const auto flight = [&](float speed, float drop) {
        return std::max(speed * seconds - 6 * seconds * seconds, -drop);
    };

    Pose pose;
    pose.whole.position = {-0.55f * thrown, flight(2, height + 0.12f), 0.25f * thrown};
    const auto piece = [&](float x, float z, float speed, float drop, float spin) {
        return Transform{{x * thrown, flight(speed, drop) * 0.6f, z * thrown}, roll(spin * thrown)};
    };
    pose.head = piece(-0.45f, 0.45f, 5, 0.55f, 2 * pi + 0.35f);
    pose.eyes.scale.y = 0.25f;
    pose.antenna.rotation = roll(1.1f * thrown);
    pose.rightArm = piece(0.3f, 0.4f, 3.6f, 0.3f, -8);
    pose.leftArm = piece(-0.7f, -0.2f, 4.2f, 0.3f, 7);
    pose.rightLeg = {.rotation = roll(1.5f * thrown)};
    pose.leftLeg = piece(-1, 0.5f, 3, 0.1f, -4.6f);
    return pose;
}

Pose cheering(float seconds, float height) {
    const float turned = easeOut(seconds, 0, 0.4f);
    const float hop = std::abs(exact::sin(seconds * 7));

    Pose pose;
    pose.whole = {up * (0.28f * hop - height * turned), yaw(glm::mix(towardsCamera, -pi / 2, turned))};
    pose.rightArm.rotation = exact::angleAxis(-turned * (1.7f + 0.7f * hop), right);
    pose.leftArm.rotation = glm::conjugate(pose.rightArm.rotation);
    pose.antenna.rotation = exact::angleAxis(0.4f * exact::sin(seconds * 14), right);
    return pose;
}

float heightAboveGround(const Level& level, Vec3 feet) {
    int ground = static_cast<int>(feet.y);
    while (ground > 0 && !level.crateAt(static_cast<int>(feet.x), ground - 1)) --ground;
    return feet.y - static_cast<float>(ground);
}

float approach(float value, float goal, float perSecond, float seconds) {
    return goal + (value - goal) * exact::exp(-perSecond * seconds);
}

} // namespace

void Puppet::update(const Runner& rules, const World& world, float seconds) {
    const auto& body = world.get<Droid>(rules.droid);
    seconds_ += seconds;
    if (rules.outcome != Outcome::playing) secondsSinceEnd_ += seconds;
    stretch_ = approach(stretch_, 0, 11, seconds);
    airborne_ = approach(airborne_, body.grounded ? 0 : 1, 22, seconds);
    shield_ = approach(shield_, body.shielded() && rules.outcome == Outcome::playing ? 1 : 0, 16, seconds);
}

void Puppet::draw(const Runner& rules, const World& world, Frame& frame, bool softFlashes) const {
    const auto& body = world.get<Droid>(rules.droid);
    const Vec3 feet = frame.transformOf(world, rules.droid).position;

    Pose pose = running(feet.x, airborne_, body.grounded ? 0 : risePerTick(body.ticksToTop));
    pose.whole.scale = {1 - stretch_ / 2, 1 + stretch_, 1 - stretch_ / 2};
    if (std::fmod(seconds_, 2.7f) > 2.58f) pose.eyes.scale.y = 0.15f;
    if (rules.outcome == Outcome::lost)
        pose = broken(secondsSinceEnd_, heightAboveGround(rules.level(), feet - right * 0.7f));
    if (rules.outcome == Outcome::won) pose = cheering(secondsSinceEnd_, heightAboveGround(rules.level(), feet));
    pose.draw(frame, world, rules.droid, white);
    drawShield(body, feet, frame, softFlashes);
}

void Puppet::drawShield(const Droid& body, Vec3 feet, Frame& frame, bool softFlashes) const {
    frame.draw(Emitter{.name = "shield",
                       .position = feet + up * 0.4f,
                       .scatter = 0.9f,
                       .perSecond = shield_ > 0.5f ? 70.f : 0,
                       .lifeSeconds = 0.6f,
                       .capacity = 64,
                       .look = {.size = {0.13f, 0.03f}, .color = {colors::shield * 2.5f, colors::shield.faded(0)}}});
    if (shield_ < 0.02f) return;
    const float warning = softFlashes ? 0 : 0.5f + 0.5f * exact::cos(seconds_ * 17);
    const float pulse = body.shieldEnding() ? warning : 1;
    const Color color = mix(colors::danger, colors::shield, pulse).faded(shield_);
    const Vec3 center = feet + up * 0.4f;
    frame.draw("bubble", {.position = center, .scale = Vec3{0.58f * shield_}}, {.tint = color});
    frame.light(PointLight{center - forward * 0.7f, color * (1.6f * shield_), 3});
}

void Puppet::drawGhost(const Runner& rules, const World& world, Frame& frame) {
    const auto& body = world.get<Droid>(rules.droid);
    Pose pose = running(frame.transformOf(world, rules.droid).position.x, body.grounded ? 0 : 1, 0);
    pose.whole.position = {-0.2f, 0, -0.4f}; // in the next lane, since both run at one speed
    pose.draw(frame, world, rules.droid, Color{1.2f, 1.2f, 6, 0.4f});
}

} // namespace droid_runner

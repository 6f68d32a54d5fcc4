#include "motion_history.hpp"

#include "model_mask.hpp"

#include <algorithm>

namespace orrery {

MotionHistory::CameraPose MotionHistory::CameraPose::of(const Camera& camera, float aspect) {
    return {{camera.position, exact::lookAlong(camera.target - camera.position, camera.top)},
            camera.projection(aspect)};
}

MotionHistory::MotionHistory() {
    worlds_.reserve(8);
    cameras_.reserve(32);
    moving_.reserve(1024);
}

void MotionHistory::beginFrame(const detail::DrawList& list) {
    constexpr double minGap = 1e-4; // in seconds; over less, rounding would pass for motion
    constexpr double maxGap = 0.25; // after more, such as a stall, nothing tells how things were moving
    const double gap = list.seconds - std::exchange(seconds_, list.seconds);
    const MotionBlur blur = list.scene.motionBlur.value_or(MotionBlur{.shutterSeconds = 0});
    if (gap != 0) { // a moment that is drawn again, as for a screenshot, is the same frame and has the same blur
        elapsed_ = gap >= minGap && gap <= maxGap ? static_cast<float>(gap) : 0;
        ++frame_;
    }
    if (blur.cut || !(blur.shutterSeconds > 0)) elapsed_ = 0;
    shutter_ = blur.shutterSeconds;
    worldsSeen_ = 0;
    originShift_ = Vec3{0};
    moving_.clear();
    std::erase_if(cameras_, [&](const CameraTrack& track) { return track.frame + 1 < frame_; });
    if (!(shutter_ > 0)) return;

    for (const detail::DrawList::WorldDraw& draw : list.worlds) followEntities(draw, list.blend);
    for (const detail::DrawList::MovingModels& models : list.motions) {
        if (models.world != nullptr) {
            followEntity(trackOf(*models.world), models.entity, list.models[models.first]);
        } else {
            addDescribed(models.motion, std::span{list.models}.subspan(models.first, models.end - models.first));
        }
    }
}

MotionHistory::WorldTrack& MotionHistory::trackOf(const World& world) {
    for (WorldTrack& track : std::span{worlds_}.first(worldsSeen_)) {
        if (track.world == &world) return track;
    }
    if (worldsSeen_ == worlds_.size()) worlds_.emplace_back().entities.reserve(4096);
    WorldTrack& track = worlds_[worldsSeen_++];
    const World::Jumps last = std::exchange(track.jumps, world.jumps());
    track.world = &world;
    track.jumped = last.teleports != track.jumps.teleports || last.origin != track.jumps.origin;
    if (std::exchange(track.frame, frame_) + 1 == frame_ && worldsSeen_ == 1)
        originShift_ = Vec3{track.jumps.origin - last.origin};
    return track;
}

void MotionHistory::followEntities(const detail::DrawList::WorldDraw& draw, float blend) {
    const World& world = *draw.world;
    WorldTrack& track = trackOf(world);
    eachDrawnChunk(world, [&](const Chunk& chunk) {
        const std::span now = chunk.column<Transform>();
        const std::span earlier = chunk.earlierTransforms();
        const std::span layers = chunk.column<RenderLayers>();
        const bool attached = !chunk.column<Attached>().empty();
        if (!attached && earlier.data() == now.data()) return;
        for (std::size_t row = 0; row < now.size(); ++row) {
            if (!attached && earlier[row] == now[row]) continue;
            const Entity entity = chunk.entities()[row];
            detail::DrawList::ModelDraw model{chunk.column<Renderable>()[row], world.worldTransform(entity, blend),
                                              draw.look};
            if (!layers.empty()) model.look.layers = layers[row].mask;
            followEntity(track, entity, model);
        }
    });
}

void MotionHistory::followEntity(WorldTrack& world, Entity entity, const detail::DrawList::ModelDraw& draw) {
    constexpr float ticksPerSecond = 60; // only for the estimate that stands in after a jump
    constexpr float maxSpeedUp = 8;      // over its last tick's speed; what went further has jumped
    if (!world.world->alive(entity)) return;
    if (world.entities.size() <= entity.index) world.entities.resize(entity.index + 1);
    EntityTrack& track = world.entities[entity.index];
    if (track.frame != frame_) {
        const Transform tickStart = world.world->worldTransform(entity, 0);
        const Transform tickEnd = world.world->worldTransform(entity, 1);
        const float ticks = elapsed_ * ticksPerSecond;
        const float farthest = glm::distance(tickStart.position, tickEnd.position) * std::max(ticks, 1.f) * maxSpeedUp;
        const bool known = track.entity == entity && track.frame + 1 == frame_;
        Transform before = known ? track.now : tickStart; // it was at rest, or has just been spawned
        if (known && (world.jumped || glm::distance(before.position, draw.transform.position) > farthest)) {
            before = mix(tickStart, tickEnd, 1 - ticks);
            before.position += draw.transform.position - tickEnd.position;
        }
        track = {entity, frame_, draw.transform, before};
    } else if (track.now != draw.transform) { // it was put elsewhere while no time passed
        track = {entity, frame_, draw.transform, draw.transform};
    }
    if (elapsed_ > 0 && track.before != track.now)
        moving_.push_back({draw, mix(track.before, track.now, 1 - shutter_ / elapsed_)});
}

void MotionHistory::addDescribed(const DrawnMotion& motion, std::span<const detail::DrawList::ModelDraw> draws) {
    const float turnRate = glm::length(motion.angularVelocity);
    const Quat back =
        turnRate > 0 ? exact::angleAxis(-turnRate * shutter_, motion.angularVelocity / turnRate) : noRotation;
    for (const detail::DrawList::ModelDraw& draw : draws) {
        const Vec3 pivot = draws[0].transform.position;
        const Vec3 position = pivot + back * (draw.transform.position - pivot) - motion.velocity * shutter_;
        moving_.push_back({draw, {position, back * draw.transform.rotation, draw.transform.scale}});
    }
}

/// A cut is a turn, a zoom or a move that is too large for one frame. A move is measured against what the camera looks
/// at, so that the world's units do not matter, and against its last speed, so that a fast camera is not always
/// cutting.
bool MotionHistory::isCut(const CameraTrack& track, const Camera& camera, const CameraPose& pose) const {
    constexpr float minTurnCosine = 0.966f; // of half of 30 degrees, as between quaternions
    constexpr float maxZoom = 1.5f;
    constexpr float maxMove = 0.5f; // of the way to the target, or of an orthographic picture's height
    constexpr float maxSpeedUp = 4;
    const float zoom = pose.projection[1][1] / track.now.projection[1][1];
    const float extent =
        camera.orthographicHeight > 0 ? camera.orthographicHeight : glm::distance(camera.position, camera.target);
    const float moved = glm::distance(track.now.place.position, pose.place.position);
    return std::abs(glm::dot(track.now.place.rotation, pose.place.rotation)) < minTurnCosine ||
           pose.projection[3][3] != track.now.projection[3][3] || std::max(zoom, 1 / zoom) > maxZoom ||
           moved > std::max(maxMove * extent, maxSpeedUp * track.speed * elapsed_);
}

std::optional<MotionHistory::CameraPose> MotionHistory::follow(std::uint64_t view, const Camera& camera, float aspect,
                                                               Int2 pixels) {
    const auto found =
        std::find_if(cameras_.begin(), cameras_.end(), [&](const CameraTrack& track) { return track.view == view; });
    CameraTrack& track = found != cameras_.end() ? *found : cameras_.emplace_back();
    const CameraPose pose = CameraPose::of(camera, aspect);
    if (track.frame == frame_) {
        if (track.now != pose || track.pixels != pixels || elapsed_ == 0)
            track = {view, frame_, pixels, pose, 0, std::nullopt};
        return track.opened;
    }

    track.now.place.position -= originShift_;
    std::optional<CameraPose> opened;
    if (track.pixels == pixels && elapsed_ > 0 && !isCut(track, camera, pose)) {
        const float back = shutter_ / elapsed_;
        opened = pose;
        if (track.now != pose)
            opened = {mix(track.now.place, pose.place, 1 - back),
                      pose.projection + (track.now.projection - pose.projection) * back};
    }
    const bool timed = track.frame != 0 && elapsed_ > 0;
    const float speed = timed ? glm::distance(track.now.place.position, pose.place.position) / elapsed_ : 0;
    track = {view, frame_, pixels, pose, speed, opened};
    return opened;
}

} // namespace orrery

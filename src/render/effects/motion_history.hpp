#pragma once

#include <orrery/render/detail/draw_list.hpp>

#include <span>

namespace orrery {

/// Remembers where cameras and entities were drawn in the frame before, and so tells where they were as the shutter
/// opened. It makes no GL call.
///
/// An entity's motion over its last tick would be simpler, but it would blur a world that is held still, and in slow
/// motion it would not match that of the camera that follows the entity.
class MotionHistory {
public:
    struct MovingModel {
        detail::DrawList::ModelDraw draw;
        Transform opened; ///< where it was as the shutter opened
    };

    struct CameraPose {
        Transform place;
        Mat4 projection{1};

        static CameraPose of(const Camera& camera, float aspect);
        bool operator==(const CameraPose&) const = default;
    };

    MotionHistory();

    /// Call it for every frame, with motion blur or without.
    void beginFrame(const detail::DrawList& list);

    std::span<const MovingModel> movingModels() const { return moving_; }

    /// Where a view's camera was as the shutter opened. There is no answer in its first frame, or after a cut or a
    /// resize. `view` is the same number in every frame, and `pixels` is the size of its picture.
    std::optional<CameraPose> follow(std::uint64_t view, const Camera& camera, float aspect, Int2 pixels);

private:
    struct EntityTrack {
        Entity entity;
        std::uint64_t frame = 0;
        Transform now;
        Transform before;
    };

    /// Worlds are told apart by their order in the frame, since a game may draw a new copy each time.
    struct WorldTrack {
        const World* world = nullptr;
        std::uint64_t frame = 0;
        World::Jumps jumps;
        bool jumped = false;
        std::vector<EntityTrack> entities; ///< by index
    };

    struct CameraTrack {
        std::uint64_t view = 0;
        std::uint64_t frame = 0;
        Int2 pixels{0};
        CameraPose now;
        float speed = 0;
        std::optional<CameraPose> opened;
    };

    WorldTrack& trackOf(const World& world);
    void followEntities(const detail::DrawList::WorldDraw& draw, float blend);
    void followEntity(WorldTrack& world, Entity entity, const detail::DrawList::ModelDraw& draw);
    void addDescribed(const DrawnMotion& motion, std::span<const detail::DrawList::ModelDraw> draws);
    bool isCut(const CameraTrack& track, const Camera& camera, const CameraPose& pose) const;

    std::uint64_t frame_ = 1;
    double seconds_ = 0;
    float elapsed_ = 0; ///< since the frame before; 0 where the two have no motion between them
    float shutter_ = 0;
    Vec3 originShift_{0};
    std::vector<WorldTrack> worlds_;
    std::size_t worldsSeen_ = 0;
    std::vector<CameraTrack> cameras_;
    std::vector<MovingModel> moving_;
};

} // namespace orrery

// N lit cubes around the camera, each of which moves and turns in every frame.
#pragma once

#include <orrery/assets/image.hpp>
#include <orrery/core/result.hpp>
#include <orrery/render/camera.hpp>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace bench {

struct Cube {
    orrery::Vec3 position;
    orrery::Vec3 step; ///< of length 0.05
    float heading;     ///< radians about y
    std::size_t material;
};

inline constexpr float turnPerFrame = 0.02f;
inline constexpr orrery::Int2 pictureSize{320, 180};
inline constexpr orrery::Camera swarmCamera{
    .position = {0, 0, 0}, .target = orrery::forward, .fovDegrees = 60, .farDistance = 300};
inline constexpr std::array<orrery::Color, 8> cubeColors{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {1, 0.5f, 0}}};

/// One way of doing the work, with a context of its own, which stays current while it lives.
class SwarmProgram {
public:
    SwarmProgram() = default;
    SwarmProgram(const SwarmProgram&) = delete;
    SwarmProgram& operator=(const SwarmProgram&) = delete;
    virtual ~SwarmProgram() = default;

    /// Moves every cube, and draws.
    virtual void frame() = 0;

    /// Of the cubes where they are now, on black.
    virtual orrery::Image picture() = 0;

    /// Of the last frame.
    virtual std::map<std::string, std::size_t> counts() const { return {}; }
};

/// The peers do only the first.
enum class SwarmScene : std::uint8_t {
    moving,
    still,
    panning, ///< no cube moves, but the camera turns
    chains,  ///< in fours, each attached to the one before
    meshes,  ///< of 500 sizes, each a mesh of its own, in any of the materials
};

using MadeSwarm = orrery::Result<std::unique_ptr<SwarmProgram>>;
MadeSwarm orrerySwarm(const std::vector<Cube>& cubes, SwarmScene scene, std::size_t threads);
MadeSwarm floorSwarm(const std::vector<Cube>& cubes);
MadeSwarm osgSwarm(const std::vector<Cube>& cubes);
MadeSwarm ogreSwarm(const std::vector<Cube>& cubes); ///< needs an X display

} // namespace bench

#pragma once

#include "../gl/program.hpp"
#include "../resources/gpu_assets.hpp"

#include <orrery/assets/detail/missing_assets.hpp>

namespace orrery {

/// Draws a frame's particles, and keeps those of its emitters from one frame to the next.
class ParticlePass {
public:
    ParticlePass(const Gl& gl, const Assets& assets, Programs& programs);

    /// Compiles its shaders, and uploads the images that are small enough to be a particle's.
    void prepare(Features fog);

    /// Moves the emitters' particles on to the frame's time. Returns the number of draw calls.
    int update(const detail::DrawList& list);

    /// Makes one draw call for each that is on `layers`, and returns their number.
    int draw(const detail::DrawList& list, std::uint32_t layers, Features fog);

    /// The copy that particles show of an image, by its position on the shelf.
    GLuint textureOf(std::size_t image);

private:
    /// Two buffers take turns, since transform feedback cannot write the one that it reads.
    struct Pool {
        Id name;
        int capacity = 0;
        std::array<GlObject, 2> buffers;
        Vec3 lastPosition{0};
        double born = 0; ///< how many so far; the next goes in that place of the ring
        bool drawn = false;
    };

    Pool& poolOf(const Emitter& emitter);
    void step(Pool& pool, const Emitter& emitter, float seconds);
    void drawInstances(const Particles& particles, Features features);

    const Gl& gl_;
    const Assets& assets_;
    Programs& programs_;
    std::vector<Pool> pools_;
    std::vector<std::pair<std::uint32_t, GlObject>> textures_; ///< by the image's revision
    GlObject noVertices_;
    GlObject asPoints_;
    GlObject asInstances_;
    std::optional<double> lastSeconds_;
    detail::MissingAssets missing_;
};

} // namespace orrery

#pragma once

#include "program.hpp"
#include "scene_target.hpp"

#include <orrery/assets/detail/missing_assets.hpp>

namespace orrery {

/// Turns the scene's light into the picture: flares, bloom, a game's effect, tone mapping and sRGB.
class FinishPass {
public:
    FinishPass(const Gl& gl, const Assets& assets, Programs& programs, bool filterEdges);

    void prepare();

    /// `bloom` is a texture, or 0. It leaves `picture` bound, and returns the number of draw calls.
    Result<int> draw(const detail::DrawList& list, const SceneTarget& scene, GLuint bloom, RenderTools::Buffer shown,
                     const Target& picture);

private:
    void addFlares(std::span<const Flare> flares);

    const Gl& gl_;
    const Assets& assets_;
    Programs& programs_;
    bool filterEdges_;
    GlObject noVertices_;
    Target small_; ///< a scene that is smaller than the picture is finished here, and stretched
    detail::MissingAssets missing_;
};

} // namespace orrery

#pragma once

#include "../gl/program.hpp"
#include "../views/scene_target.hpp"

#include <orrery/assets/detail/missing_assets.hpp>

namespace orrery {

/// The last pass of a view, which turns its HDR light into its picture: FXAA, bloom, a game's effect, tone mapping,
/// sRGB and grading.
class FinishPass {
public:
    FinishPass(const Gl& gl, const Assets& assets, Programs& programs, bool fxaa);

    /// Compiles what a view like the last may need.
    void prepare();

    /// Makes one draw call, and leaves `picture` bound.
    void draw(const detail::DrawList& list, const detail::DrawList::Scene& settings, const SceneTarget& scene,
              bool showsSky, RenderTools::Buffer shown, const Target& picture);

    // An extension sets its own of these for each view, before the view is finished.
    GLuint bloom = 0; ///< a texture, or 0
    ShaderDefines toneMapper;
    Vec2 grading{0}; ///< its strength, and whether its table has curves

    Features offered = 0; ///< `feature::bloom` and `feature::colorGrading`, where a view may come to need them

private:
    const Gl& gl_;
    const Assets& assets_;
    Programs& programs_;
    bool fxaa_;
    GlObject noVertices_;
    detail::MissingAssets missing_;
};

} // namespace orrery

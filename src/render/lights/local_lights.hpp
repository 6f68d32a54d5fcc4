#pragma once

#include "../views/render_view.hpp"

namespace orrery {

/// The shadows of point and spot lights. It is an interface so that the lights do not name the code behind it.
class LightShadows {
public:
    LightShadows() = default;
    LightShadows(const LightShadows&) = delete;
    LightShadows& operator=(const LightShadows&) = delete;
    virtual ~LightShadows() = default;

    /// Decides which lights have shadows in this frame.
    virtual Result<> plan(RenderContext& context) = 0;

    /// Brings up to date what a view needs of the shadow of one of `DrawList::lights`, and appends the texels that tell
    /// shaders of it. False where the light has none.
    virtual bool draw(RenderContext& context, const RenderView& view, std::size_t light, std::vector<Vec4>& record) = 0;
};

/// Null unless the game links those shadows. Their file sets it as the program starts.
inline std::unique_ptr<LightShadows> (*makeLightShadows)(RenderContext& context) = nullptr;

} // namespace orrery

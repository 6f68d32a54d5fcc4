#pragma once

#include <orrery/ui/ui.hpp>

namespace orrery {

struct HintStyle {
    Vec2 anchor = anchors::bottom; ///< where in the safe area it goes
    float opacity = 1;
};

/// One line on a plate that fits it, in the theme of `ui`: for what a game teaches as it is played. It keeps clear of
/// the corners, where touch controls are.
void drawHint(Canvas& canvas, const Ui& ui, std::string_view text, const HintStyle& style = {});

} // namespace orrery

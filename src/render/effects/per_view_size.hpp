#pragma once

#include "../views/render_view.hpp"

#include <forward_list>

namespace orrery {

/// An extension's own render targets. Views of one size take turns with one `ViewTargets`, and with one set of these,
/// so views of different sizes resize nothing from frame to frame.
template <class Targets> class PerViewSize {
public:
    Targets& of(const RenderView& view) {
        for (auto& [owner, targets] : sets_) {
            if (owner == view.targets) return targets;
        }
        return sets_.emplace_front(view.targets, Targets{}).second;
    }

private:
    std::forward_list<std::pair<const ViewTargets*, Targets>> sets_;
};

} // namespace orrery

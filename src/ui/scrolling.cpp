#include <orrery/ui/ui.hpp>

#include <orrery/core/assert.hpp>

#include <algorithm>

namespace orrery {

void Ui::scrolled(Rect area, float contentHeight, FunctionRef<void(Rect)> content) {
    ORRERY_ASSERT(building_ != nullptr, "Widgets can be made only in Screen::build");
    float& scroll = building_->scroll_;
    const float room = std::max(std::round(contentHeight - area.size().y), 0.f);
    Row row{area, 8};
    const Rect track = room > 0 ? row.takeLast(8) : Rect{};

    if (command_ == Command::drag && room > 0 && area.grown({16, 0}).contains(pointer_.start) && !pointer_.sliding) {
        pointer_.scrolling = pointer_.scrolling || std::abs(pointer_.position.y - pointer_.start.y) > 12;
        const bool byTheBar = pointer_.start.x > row.rest.max.x;
        if (pointer_.scrolling) scroll += byTheBar ? dragged_ * contentHeight / area.size().y : -dragged_;
    }
    scroll -= wheel_ * theme.rowHeight;
    if (key_ == Key::pageDown || key_ == Key::pageUp) scroll += area.size().y * (key_ == Key::pageDown ? 0.8f : -0.8f);
    scroll = std::clamp(scroll, 0.f, room);

    const Rect outer = canvas_.clipArea();
    const std::size_t first = widgets_.size();
    canvas_.clip(area.within(outer));
    unscrolledBy_ = scroll;
    content({row.rest.min - Vec2{0, scroll}, {row.rest.max.x, area.min.y - scroll + contentHeight}});
    unscrolledBy_ = room;
    canvas_.clip(outer);

    // What has nothing to focus on is scrolled by up and down.
    if (widgets_.size() == first && room > 0)
        scroll += theme.rowHeight * ((take(Command::down) ? 1.f : 0) - (take(Command::up) ? 1.f : 0));

    // With some of its neighbours, to show that there are more.
    const auto focus = static_cast<std::size_t>(building_->focus_);
    if (std::exchange(revealFocus_, false) && focus >= first && focus < widgets_.size()) {
        const Rect wanted = widgets_[focus].area.grown({0, theme.rowHeight * 0.8f});
        scroll += std::min(wanted.min.y - area.min.y, std::max(wanted.max.y - area.max.y, 0.f));
    }
    if (room <= 0) return;
    canvas_.panel(track, theme.text.faded(0.08f), 4);
    const Vec2 thumb{8, std::max(area.size().y * area.size().y / contentHeight, 32.f)};
    canvas_.panel(anchored(track, {0, std::clamp(scroll / room, 0.f, 1.f)}, thumb), theme.quiet, 4);
}

std::optional<int> Ui::list(Rect area, int count, float rowHeight, FunctionRef<void(int, Rect)> row) {
    constexpr float gap = 6;
    std::optional<int> chosen;
    scrolled(area, static_cast<float>(count) * (rowHeight + gap) - gap, [&](Rect content) {
        Column column{content, gap};
        for (int i = 0; i < count; ++i) {
            const Rect place = column.take(rowHeight);
            const Control state = control(place);
            if (state.used) chosen = i;
            if (place.within(area).empty()) continue;
            plate(place, state);
            row(i, place.grown({-22, 0}));
        }
    });
    return chosen;
}

} // namespace orrery

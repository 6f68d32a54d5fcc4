// The part of Frame that adds cameras and mirrors.
#include <orrery/render/frame.hpp>

#include "views/view_set.hpp"

#include <cmath>
#include <limits>

namespace orrery {
namespace {

/// The number of rows that gives cells of the best shape.
int splitScreenRows(int count, float screenAspect) {
    constexpr float idealAspect = 1.5f; // between 4:3 and 16:9
    int best = 1;
    float leastDistortion = std::numeric_limits<float>::max();
    for (int rows = 1; rows <= count; ++rows) {
        const int columns = (count + rows - 1) / rows;
        const float ratio = screenAspect * static_cast<float>(rows) / static_cast<float>(columns) / idealAspect;
        // A grid with spare cells is judged worse by that share, since its players do not get equal parts.
        const float distortion = std::max(ratio, 1 / ratio) * static_cast<float>(rows) * static_cast<float>(columns) /
                                 static_cast<float>(count);
        if (distortion < leastDistortion) best = rows;
        leastDistortion = std::min(leastDistortion, distortion);
    }
    return best;
}

} // namespace

std::optional<Vec2> ViewPlacement::project(Vec3 point) const {
    const bool inFront = (camera.view() * Vec4{point, 1}).z < 0;
    if (!inFront || area.empty()) return std::nullopt;
    return area.min + camera.project(point, area.size());
}

Vec3 ViewPlacement::unproject(Vec2 onCanvas, float depth) const {
    if (area.empty()) return camera.unproject(Vec2{0.5f}, Vec2{1}, depth);
    return camera.unproject(onCanvas - area.min, area.size(), depth);
}

ViewPlacement Frame::view(const CameraView& view) {
    list_.views.push_back(view);
    list_.makeViewSet = makeViewSet;
    if (view.exposure && view.exposure->toneMapper != ToneMapper::standard) needToneMappers();
    if (view.texture) return {view.camera};
    const Rect pixels = viewportPixels(view.viewport, list_.pixels);
    const Rect area{pixels.min * unitsPerPixel(), pixels.max * unitsPerPixel()};
    return {view.camera, area, area.within(safeArea())};
}

Rect Frame::splitScreen(int index, int count) const {
    ORRERY_ASSERT(index >= 0 && index < count, "Frame::splitScreen: the index must be from 0 to count - 1");
    const int rows = splitScreenRows(count, canvasSize().x / canvasSize().y);
    // Where the players do not divide evenly, the upper rows take one more.
    const auto columnsIn = [&](int row) { return count / rows + (row < count % rows ? 1 : 0); };
    Int2 cell{index, 0};
    while (cell.x >= columnsIn(cell.y)) cell = {cell.x - columnsIn(cell.y), cell.y + 1};
    const Vec2 grid{columnsIn(cell.y), rows};
    return {Vec2{cell} / grid, Vec2{cell + 1} / grid};
}

void Frame::mirror(const PlanarMirror& mirror) {
    list_.mirrors.push_back({list_.models.size(), mirror.layers});
    list_.makeViewSet = makeViewSet;
    draw(mirror.model, mirror.transform, {.material = mirror.material, .tint = mirror.tint});
    list_.models.back().look.perfectMirror = !mirror.material;
}

} // namespace orrery

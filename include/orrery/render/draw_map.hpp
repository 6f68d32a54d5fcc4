#pragma once

#include <orrery/assets/assets.hpp>
#include <orrery/render/canvas.hpp>

#include <optional>

namespace orrery {

/// Which part of a map is shown, and how.
struct MapStyle {
    std::optional<Vec2>
        center{};        ///< the point of the map, in cells, that goes in the middle; by default its own middle
    float cellWidth = 0; ///< in canvas units; at 0 the whole map just fits
    Rect area{};         ///< of the canvas, which it is cut to; an empty one stands for all of it
    float seconds = 0;   ///< for animated tiles
    Color tint = white;
    bool pixelated = true; ///< shows the texels as squares

    /// The name of the one layer to draw, even if it is hidden. Draw a map layer by layer to put sprites in between.
    std::string_view layer{};
};

/// Where a map was drawn, for putting things on it and for picking.
struct MapPlacement {
    Vec2 corner{0}; ///< of the map, on the canvas
    Vec2 cellSize{1};

    Vec2 toCanvas(Vec2 onMap) const { return corner + onMap * cellSize; }
    Vec2 toMap(Vec2 onCanvas) const { return (onCanvas - corner) / cellSize; }
};

/// Draws the background and the visible layers, with a sprite for each tile that shows.
MapPlacement drawMap(Canvas& canvas, const TileMap& map, const MapStyle& style = {});

/// One of `Assets::maps`. A missing one is drawn in magenta, and logged once.
MapPlacement drawMap(Canvas& canvas, const Assets& assets, Id map, const MapStyle& style = {});

} // namespace orrery

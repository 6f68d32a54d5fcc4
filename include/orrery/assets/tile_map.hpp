#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// A map from the Tiled editor. Lengths are in tiles, from the top left, with y down. Groups are flattened.
struct TileMap {
    static constexpr std::size_t maxCells = std::size_t{1} << 24; ///< over all layers
    static constexpr int maxNesting = 64;

    /// A custom property.
    struct Property {
        std::string name;
        std::string text;            ///< the value, as it would be written
        std::optional<float> number; ///< for an int, a float or a bool
    };

    struct Properties {
        std::vector<Property> all;

        /// Ignores the case of the name. Null where there is none.
        const Property* find(std::string_view name) const;
    };

    struct Layer {
        std::string name;
        std::vector<std::uint32_t> tiles; ///< row by row; 0 is empty; without Tiled's flip bits
    };

    struct Object {
        int id = 0;
        std::string name;
        std::string type;         ///< Tiled's "Class"
        Vec2 position{0};         ///< of the top left corner, were it not rotated about its centre
        Vec2 size{0};             ///< zero for a point or a line
        std::vector<Vec2> points; ///< of a polyline or a polygon, on the map
        Properties properties;
    };

    Int2 size{0};
    std::vector<Layer> layers;
    std::vector<Object> objects;
    Properties properties;

    /// 0 outside the map.
    std::uint32_t tile(const Layer& layer, int column, int row) const;
};

/// Reads a finite, orthogonal map in Tiled's JSON format, whose tile layers are CSV or uncompressed Base64. It reads no
/// tileset or other file, and is safe on bytes from a stranger.
Result<TileMap> decodeTiledJson(ByteSpan bytes, std::string_view name);

} // namespace orrery

// The format: https://doc.mapeditor.org/en/stable/reference/json-map-format/
#include <orrery/assets/tile_map.hpp>

#include "base64.hpp"
#include "json_check.hpp"

#include <orrery/core/encodings.hpp>
#include <orrery/core/exact.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

using Json = nlohmann::json;

constexpr std::uint32_t flipBits = 0xf0000000;

// These bound the memory that a stranger's map can take.
constexpr std::size_t maxTiledJsonBytes = 4 << 20; // as a replay's custom level
constexpr std::size_t maxTiledJsonStructures = 1 << 18;

/// Reads on after a fault, with harmless values, and keeps the first fault with the place where it was.
class MapReader {
public:
    Result<TileMap> read(const Json& root) {
        if (!root.is_object() || !root.contains("layers")) return fail("not a Tiled map: it has no \"layers\"");
        if (root.contains("infinite") && root["infinite"] != false) {
            return fail("the map is infinite; in Tiled, untick Infinite in the map's properties");
        }
        if (const std::string shape = text(root, "orientation"); !shape.empty() && shape != "orthogonal") {
            return fail("the map is ", shape, ", and only orthogonal maps are read");
        }
        map_.size = {count(root, "width"), count(root, "height")};
        tileSize_ = Vec2{Int2{count(root, "tilewidth"), count(root, "tileheight")}};
        map_.properties = properties(root);
        readLayers(root, {0, 0});
        if (fault_) return fail(*fault_);
        return std::move(map_);
    }

private:
    template <class... Pieces> void fault(const Pieces&... pieces) {
        if (!fault_) fault_ = Error{concat(place_, pieces...)};
    }

    /// Null where the key is missing or null, or holds the wrong kind of value, which is a fault.
    const Json* field(const Json& object, const char* key, bool (Json::*isKind)() const noexcept, const char* kind) {
        if (!object.is_object()) fault("expected an object with \"", key, "\", not ", object.type_name());
        const auto found = object.find(key);
        if (found == object.end() || found->is_null()) return nullptr;
        if (((*found).*isKind)()) return &*found;
        fault("\"", key, "\" must be ", kind, ", not ", found->is_array() || found->is_object() ? "an " : "a ",
              found->type_name());
        return nullptr;
    }

    std::string text(const Json& object, const char* key) {
        const Json* value = field(object, key, &Json::is_string, "a string");
        return value != nullptr ? value->get<std::string>() : "";
    }

    float number(const Json& object, const char* key) {
        const Json* value = field(object, key, &Json::is_number, "a number");
        if (value == nullptr) return 0;
        if (std::abs(value->get<double>()) <= 1e9) return value->get<float>();
        fault("\"", key, "\" is out of range");
        return 0;
    }

    int count(const Json& object, const char* key) {
        const float value = number(object, key);
        if (value >= 1 && value <= TileMap::maxCells && value == std::floor(value)) return static_cast<int>(value);
        fault("\"", key, "\" must be a whole number from 1 to ", TileMap::maxCells);
        return 1;
    }

    const Json& list(const Json& object, const char* key) {
        const Json* value = field(object, key, &Json::is_array, "a list");
        return value != nullptr ? *value : emptyList_;
    }

    /// A pair of lengths in pixels, as tiles.
    Vec2 point(const Json& object, const char* x, const char* y) {
        return Vec2{number(object, x), number(object, y)} / tileSize_;
    }

    TileMap::Properties properties(const Json& owner) {
        TileMap::Properties result;
        for (const Json& entry : list(owner, "properties")) {
            TileMap::Property property{text(entry, "name"), {}, {}};
            if (fault_) break;
            if (const auto value = entry.find("value"); value != entry.end()) {
                property.text = value->is_string() ? value->get<std::string>() : value->dump();
                if (value->is_boolean()) property.number = value->get<bool>() ? 1.f : 0.f;
                if (value->is_number() && std::abs(value->get<double>()) <= FLT_MAX)
                    property.number = value->get<float>();
            }
            result.all.push_back(std::move(property));
        }
        return result;
    }

    void readLayers(const Json& owner, Vec2 offset) {
        for (const Json& layer : list(owner, "layers")) {
            const std::string name = text(layer, "name");
            place_ = concat("layer \"", ShortText{name}.view(), "\": ");
            const std::string type = text(layer, "type");
            const Vec2 moved = offset + point(layer, "offsetx", "offsety");
            if (type == "tilelayer") {
                map_.layers.push_back({name, readTiles(layer)});
            } else if (type == "objectgroup") {
                for (const Json& object : list(layer, "objects")) {
                    if (!fault_) map_.objects.push_back(readObject(object, moved));
                }
            } else if (type == "group") {
                readLayers(layer, moved);
            } else if (type != "imagelayer") {
                fault("\"", type, "\" is not a type of layer");
            }
            if (fault_) return;
        }
    }

    std::vector<std::uint32_t> readBase64Tiles(const Json& layer) {
        if (const std::string compression = text(layer, "compression"); !compression.empty()) {
            fault("it is compressed with ", compression, "; in Tiled, set the map's Tile Layer Format to CSV");
        }
        const std::optional<Bytes> bytes = decodeBase64(text(layer, "data"));
        std::vector<std::uint32_t> tiles;
        if (bytes && bytes->size() % 4 == 0) {
            for (ByteReader reader{*bytes}; reader.remaining() > 0;) tiles.push_back(reader.fixed<std::uint32_t>());
        } else {
            fault("its data is not Base64 of whole tiles");
        }
        return tiles;
    }

    std::vector<std::uint32_t> readListedTiles(const Json& layer) {
        std::vector<std::uint32_t> tiles;
        const auto width = static_cast<std::size_t>(map_.size.x);
        for (const Json& cell : list(layer, "data")) {
            const double tile = cell.is_number() ? cell.get<double>() : -1;
            if (tile < 0 || tile > UINT32_MAX || tile != std::floor(tile)) {
                fault("column ", tiles.size() % width, ", row ", tiles.size() / width, " is not a tile number");
                break;
            }
            tiles.push_back(static_cast<std::uint32_t>(tile));
        }
        return tiles;
    }

    std::vector<std::uint32_t> readTiles(const Json& layer) {
        const std::uint64_t cells = static_cast<std::uint64_t>(map_.size.x) * static_cast<std::uint64_t>(map_.size.y);
        if (cells * (map_.layers.size() + 1) > TileMap::maxCells) {
            fault("the map is over the limit of ", TileMap::maxCells, " cells");
            return {};
        }
        std::vector<std::uint32_t> tiles =
            text(layer, "encoding") == "base64" ? readBase64Tiles(layer) : readListedTiles(layer);
        if (tiles.size() != cells)
            fault("it has ", tiles.size(), " cells, but the map is ", map_.size.x, " by ", map_.size.y);
        for (std::uint32_t& tile : tiles) tile &= ~flipBits;
        return tiles;
    }

    TileMap::Object readObject(const Json& source, Vec2 offset) {
        TileMap::Object object;
        object.id = static_cast<int>(number(source, "id"));
        place_ = concat("object ", object.id, ": ");
        if (source.contains("template")) fault("it uses a template; in Tiled, choose Detach on it");
        object.name = text(source, "name");
        object.type = text(source, source.contains("class") ? "class" : "type"); // "class" in Tiled 1.9 alone
        object.size = point(source, "width", "height");
        object.properties = properties(source);

        // Tiled turns an object clockwise about its origin, which for a tile object is the bottom left.
        const Vec2 origin = offset + point(source, "x", "y");
        const Vec2 turn = exact::onCircle(radians(number(source, "rotation")));
        const auto onMap = [&](Vec2 local) {
            const Vec2 pixels = local * tileSize_;
            return origin +
                   Vec2{pixels.x * turn.x - pixels.y * turn.y, pixels.x * turn.y + pixels.y * turn.x} / tileSize_;
        };
        object.position = onMap(object.size * Vec2{0.5f, source.contains("gid") ? -0.5f : 0.5f}) - object.size / 2.f;
        for (const Json& corner : list(source, source.contains("polygon") ? "polygon" : "polyline")) {
            if (!fault_) object.points.push_back(onMap(point(corner, "x", "y")));
        }
        return object;
    }

    TileMap map_;
    Vec2 tileSize_{1};
    std::string place_;
    std::optional<Error> fault_;
    Json emptyList_ = Json::array();
};

} // namespace

const TileMap::Property* TileMap::Properties::find(std::string_view name) const {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Property& p) { return equalIgnoringCase(p.name, name); });
    return found != all.end() ? &*found : nullptr;
}

std::uint32_t TileMap::tile(const Layer& layer, int column, int row) const {
    if (column < 0 || column >= size.x || row < 0 || row >= size.y || layer.tiles.empty()) return 0;
    return layer
        .tiles[static_cast<std::size_t>(row) * static_cast<std::size_t>(size.x) + static_cast<std::size_t>(column)];
}

Result<TileMap> decodeTiledJson(ByteSpan bytes, std::string_view name) {
    if (bytes.size() > maxTiledJsonBytes) return fail(name, ": larger than the limit of ", maxTiledJsonBytes, " bytes");
    const std::string text = decodeText(bytes);
    if (text.starts_with('<')) return fail(name, ": it is XML; in Tiled, save the map as JSON (.tmj)");
    if (const Result<> json = checkJson(asBytes(text), TileMap::maxNesting, maxTiledJsonStructures); !json)
        return fail(name, ": ", json.error().message);
    Result<TileMap> map = MapReader{}.read(Json::parse(std::string_view{text}, nullptr, false));
    if (!map) return fail(name, ": ", map.error().message);
    return map;
}

} // namespace orrery

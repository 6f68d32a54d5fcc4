#include <droid-runner/rules/level.hpp>

#include <orrery/assets/tile_map.hpp>
#include <orrery/core/files.hpp>

#include <algorithm>

namespace droid_runner {

using namespace orrery;

EmbeddedFiles levelFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// How far off straight a line may be drawn by hand.
constexpr float slackOfLines = 0.25f;

Vec2 fromMap(Vec2 point) {
    return {point.x, tuning::levelHeight - point.y};
}

bool inside(const Level& level, Vec2 point) {
    const Vec2 size{level.columns(), tuning::levelHeight};
    return glm::all(glm::lessThanEqual(glm::abs(point - size / 2.f), size / 2.f + slackOfLines));
}

Result<Level::Guard> readGuard(const Level& level, const TileMap::Object& object) {
    if (object.points.size() != 2)
        return fail("a guard is a polyline of two points, and this has ", object.points.size());
    Level::Guard guard{fromMap(object.points[0]), fromMap(object.points[1])};
    if (!inside(level, guard.from) || !inside(level, guard.to)) return fail("the guard leaves the map");

    const Vec2 span = glm::abs(guard.to - guard.from);
    if (std::min(span.x, span.y) > slackOfLines) return fail("a guard's line must be horizontal or vertical");
    if (span.x > tuning::longestPatrol) return fail("the guard patrols ", span.x, " columns, and the most is 5 1/3");
    const int straight = span.x < span.y ? 0 : 1;
    guard.to[straight] = guard.from[straight];
    for (Vec2* end : {&guard.from, &guard.to}) {
        end->y = std::clamp(end->y, tuning::guardSide / 2, tuning::levelHeight - tuning::guardSide / 2);
    }

    if (const TileMap::Property* phase = object.properties.find("phase")) {
        guard.phase = phase->number.value_or(-1);
        if (guard.phase < 0 || guard.phase > 1)
            return fail("phase must be a float from 0 to 1, not \"", ShortText{phase->text}.view(), "\"");
    }
    return guard;
}

Result<> addObject(Level& level, const TileMap::Object& object) {
    const std::string_view kind = trimmed(object.type.empty() ? object.name : object.type);
    if (equalIgnoringCase(kind, "guard")) {
        const Result<Level::Guard> guard = readGuard(level, object);
        if (!guard) return fail(guard.error());
        level.guards.push_back(*guard);
        return {};
    }

    const bool bolt = equalIgnoringCase(kind, "bolt");
    if (!bolt && !equalIgnoringCase(kind, "shield")) {
        return fail("its class is \"", ShortText{kind}.view(), "\", and must be guard, bolt or shield");
    }
    const Vec2 center = fromMap(object.position + object.size / 2.f);
    if (!inside(level, center)) return fail("it is outside the map");
    (bolt ? level.bolts : level.shields).push_back(center);
    return {};
}

Result<Level> levelOf(const TileMap& map) {
    if (map.size.y != tuning::levelHeight)
        return fail("the map is ", map.size.y, " tiles high, and a level is ", tuning::levelHeight);
    if (map.size.x < Level::minColumns || map.size.x > Level::maxColumns) {
        return fail("the map is ", map.size.x, " tiles wide, and a level is ", Level::minColumns, " to ",
                    Level::maxColumns);
    }
    if (map.objects.size() > Level::maxObjects)
        return fail("the map has ", map.objects.size(), " objects, and the limit is ", Level::maxObjects);

    Level level{.crates = std::vector<std::uint8_t>(static_cast<std::size_t>(map.size.x))};
    if (const TileMap::Property* name = map.properties.find("name")) level.name = name->text;
    if (const TileMap::Property* hint = map.properties.find("hint")) level.hint = hint->text;
    for (const TileMap::Layer& layer : map.layers) {
        for (int column = 0; column < map.size.x; ++column) {
            for (int row = 0; row < map.size.y; ++row) {
                if (map.tile(layer, column, map.size.y - 1 - row) == 0) continue;
                level.crates[static_cast<std::size_t>(column)] |= static_cast<std::uint8_t>(1 << row);
            }
        }
    }
    for (const TileMap::Object& object : map.objects) {
        if (const Result<> added = addObject(level, object); !added) {
            return fail("object ", object.id, " at column ", std::floor(object.position.x), ": ",
                        added.error().message);
        }
    }
    return level;
}

} // namespace

Result<Level> decodeLevel(ByteSpan map, std::string_view name) {
    const Result<TileMap> tiles = decodeTiledJson(map, name);
    if (!tiles) return fail(tiles.error());
    Result<Level> level = levelOf(*tiles);
    if (!level) return fail(name, ": ", level.error().message);
    return level;
}

Result<Level> loadLevel(const Setup& setup) {
    if (setup.level == 0) return decodeLevel(asBytes(setup.customLevel), setup.customLevelName);
    const std::string file = concat(setup.level < 10 ? "level-0" : "level-", setup.level, ".tmj");
    const Result<ByteSpan> map = readFile(levelFiles(), file);
    if (!map) return fail(map.error());
    return decodeLevel(*map, file);
}

} // namespace droid_runner

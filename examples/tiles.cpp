// A tile map that scrolls, with water that ripples and shores made by flipping one tile. A press lays it in the 3D
// scene. A map from Tiled arrives in `assets.maps` with its images, and is drawn by the same call.
#include <orrery/assets/noise.hpp>
#include <orrery/orrery.hpp>
using namespace orrery;

struct Presses : Rules {
    void tick(World&, const Input& input) override { score += input.pressed(Action::primary) ? 1 : 0; }
};

struct Islands : View<Presses> {
    enum Tile : std::uint8_t { none, water, ripple, grass, shore, tree };
    static constexpr Int2 size{48, 36};

    /// Five tiles in a row, of 16 pixels each.
    static Color paint(Vec2 at) {
        const Int2 texel{at * Vec2{80, 16}};
        const int tile = texel.x / 16 + 1;
        const int x = texel.x % 16;
        const int y = texel.y;
        const Color clear = black.faded(0);
        if (tile <= ripple) return rgb(y % 8 == 3 && (x + y + 2 * tile) % 16 < 4 ? 0x8fd0f0 : 0x3c8fd8);
        if (tile == grass) return rgb((x * x * 3 + y * y * 5 + x * y) % 23 == 0 ? 0x8fd460 : 0x62b44c);
        if (tile == shore) return y < 3 + x / 2 % 2 ? rgb(y == 0 ? 0xf4fbff : 0xecd9a0) : clear;
        const Vec2 fromMiddle = Vec2{x, y} - Vec2{7.5f, 6.5f};
        if (glm::length(fromMiddle) < 5.6f) return rgb(fromMiddle.x + fromMiddle.y < 0 ? 0x35894a : 0x24663c);
        return (x == 7 || x == 8) && y > 10 && y < 15 ? rgb(0x7a5230) : clear;
    }

    static TileMap islands() {
        const auto height = [](Int2 cell) { return noise(Vec3{Vec2{cell} * 0.17f, 0}, 2) - 0.48f; };
        TileMap map{.size = size,
                    .sheets = {{.image = "tiles", .grid = {5, 1}}},
                    .tileInfos = {{.tile = water, .animation = {{water, 0.5f}, {ripple, 0.5f}}}}};
        const auto addLayer = [&](std::uint8_t flips, FunctionRef<std::uint32_t(Int2)> tileAt) {
            TileMap::Layer& layer = map.layers.emplace_back();
            for (int i = 0; i < size.x * size.y; ++i) layer.tiles.push_back(tileAt({i % size.x, i / size.x}));
            layer.flips.assign(layer.tiles.size(), flips);
        };
        const auto addShore = [&](Int2 side, std::uint8_t flips) {
            addLayer(flips, [&](Int2 cell) { return height(cell) > 0 && height(cell + side) <= 0 ? shore : none; });
        };
        addLayer(0, [&](Int2 cell) { return height(cell) > 0 ? grass : water; });
        addShore({0, -1}, 0);
        addShore({0, 1}, TileMap::flipVertical);
        addShore({-1, 0}, TileMap::flipDiagonal);
        addShore({1, 0}, TileMap::flipDiagonal | TileMap::flipHorizontal);
        addLayer(0, [&](Int2 cell) { return height(cell) > 0.1f && height(cell * 7) > 0 ? tree : none; });
        return map;
    }

    Result<> load(Assets& assets) override {
        assets.images.add("tiles", Image::of({80, 16}, paint));
        assets.maps.add("islands", islands());
        assets.models.add("islands", modelOf(*assets.maps.find("islands")));
        return {};
    }

    void draw(const Presses& presses, const World&, Frame& frame) override {
        const Vec2 center = Vec2{size} / 2.f + exact::onCircle(frame.seconds() / 4) * 7.f;
        if (presses.score % 2 == 0) {
            drawMap(frame, services().assets, "islands",
                    {.center = center, .cellWidth = 48, .seconds = frame.seconds()});
            return;
        }
        frame.camera({.position = {center.x, 9, center.y + 7}, .target = {center.x, 0, center.y}});
        frame.light(Sun{});
        frame.draw("islands", {});
        frame.draw("cube", {{center.x, 0.5f, center.y}});
    }
};

ORRERY_GAME("tiles", Presses, Islands)

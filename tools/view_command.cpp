// The viewer is a game like any other, so it has every flag of one.
#include "view_command.hpp"

#include "asset_commands.hpp"
#include "model_view.hpp"

#include <orrery/core/log.hpp>
#include <orrery/core/parse.hpp>
#include <orrery/import/float_images.hpp>
#include <orrery/orrery.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr const char* help = R"(Show a model, framed and lit, with its animations
Usage: orrery view FILE [FLAGS]

  FILE    a glTF, OBJ, FBX, Collada, PLY, STL or MD2 model; a .lighting
          file, to bake its model and show it in that light; or a Tiled map
  FLAGS   those of orrery play, such as --size, --ticks and --video

Flags for a model:
  --studio SKY      only the model, with a sky as its only light, and no tone
                    mapping; SKY is a panorama, or the radiance of an even sky
  --eye X,Y,Z       where the camera is, in the model's own space
  --target X,Y,Z    what it looks at (the model's middle)
  --fov DEGREES     from the bottom of the picture to the top (40)
  --variant NAME    one of the file's sets of materials

Drag or use the arrows to turn it or move over a map, W and S to zoom,
and Space for the next animation.

Example:
  orrery view robot.glb --headless --screenshot robot.png
  orrery view sofa.glb --studio room.hdr --eye 1,1,3 --fov 30
)";

struct Pan : Rules {
    Vec2 shift{0}; ///< of the middle, as a part of the map
    Vec2 lastPointer{0};
    float zoom = 1;
    ORRERY_FIELDS(shift, lastPointer, zoom);

    void tick(World&, const Input& input) override {
        const Input::Pointer pointer = input.pointer();
        Vec2 step = Vec2{input.axis(0), input.axis(1)} * (0.6f * tickSeconds);
        if (pointer.held && !pointer.pressed) step += (lastPointer - pointer.position) * 0.05f;
        lastPointer = pointer.position;
        shift = glm::clamp(shift + Vec2{step.x, -step.y} / zoom, -0.5f, 0.5f);
        zoom = std::clamp(zoom * (1 + input.axis(2) * 1.5f * tickSeconds), 1.f, 256.f);
    }
};

class MapView : public View<Pan> {
public:
    MapView(const Assets& loaded, const TileMap& map) : loaded_(loaded), map_(map) {}

    Result<> load(Assets& assets) override {
        for (const Shelf<Image>::Entry& image : loaded_.images.entries()) assets.images.add(image.name, image.asset);
        return {};
    }

    void draw(const Pan& pan, const World&, Frame& frame) override {
        const Vec2 pixelsToFit = frame.canvasSize() / (map_.extent() * map_.layout.cellPixels);
        drawMap(frame, map_,
                {.center = map_.extent() * (0.5f + pan.shift),
                 .cellWidth = std::min(pixelsToFit.x, pixelsToFit.y) * map_.layout.cellPixels.x * pan.zoom,
                 .seconds = frame.seconds()});
    }

private:
    const Assets& loaded_;
    const TileMap& map_;
};

/// The command line of `play` reads these flags, and knows nothing of the asset's files.
std::vector<detail::NamedPath> outputsIn(std::span<const char* const> words) {
    std::vector<detail::NamedPath> outputs;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        for (const std::string_view flag : {"--record", "--screenshot", "--video", "--audio"}) {
            if (word == flag && i + 1 < words.size()) outputs.push_back({flag, words[i + 1]});
            if (word.starts_with(concat(flag, "=")))
                outputs.push_back({flag, std::string{word.substr(flag.size() + 1)}});
        }
    }
    return outputs;
}

/// The flags that only a model takes, as they were typed.
struct ModelFlags {
    std::optional<std::string> studio, eye, target, fov, variant;
};

/// Removes them from `words`, which leaves those of `play`.
Result<ModelFlags> takeModelFlags(std::vector<const char*>& words) {
    ModelFlags flags;
    for (const auto& [flag, value] : {std::pair{"--studio", &flags.studio},
                                      {"--eye", &flags.eye},
                                      {"--target", &flags.target},
                                      {"--fov", &flags.fov},
                                      {"--variant", &flags.variant}}) {
        for (auto word = words.begin(); word != words.end();) {
            const std::string_view text = *word;
            if (text != flag && !text.starts_with(concat(flag, "="))) {
                ++word;
                continue;
            }
            const bool apart = text == flag;
            if (apart && word + 1 == words.end()) return fail(flag, " needs a value (see --help)");
            if (*value) return fail(flag, " is given twice");
            *value = apart ? word[1] : text.substr(text.find('=') + 1);
            word = words.erase(word, word + (apart ? 2 : 1));
        }
    }
    return flags;
}

Result<std::optional<Vec3>> pointOf(std::string_view flag, const std::optional<std::string>& text) {
    if (!text) return std::nullopt;
    constexpr double farthest = 1e12; // squares of lengths then stay within a float
    const std::vector<std::string_view> numbers = split(*text, ",");
    Vec3 point{0};
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = numbers.size() == 3 ? parseNumber(numbers[static_cast<std::size_t>(axis)]) : std::nullopt;
        if (!number || std::abs(*number) > farthest)
            return fail(flag, " takes three numbers, such as 0,1.5,-4, and not \"", *text, "\"");
        point[axis] = static_cast<float>(*number);
    }
    return point;
}

/// All but a sky that is a file.
Result<ModelViewOptions> optionsOf(const ModelFlags& flags) {
    const auto eye = pointOf("--eye", flags.eye);
    const auto target = pointOf("--target", flags.target);
    if (!eye || !target) return fail(!eye ? eye.error() : target.error());
    if (*eye && *eye == *target) return fail("--eye and --target are the same point");
    ModelViewOptions options{.eye = *eye, .target = *target, .variant = flags.variant.value_or("")};
    if (flags.fov) {
        const double degrees = parseNumber(*flags.fov).value_or(0);
        if (degrees < 0.1 || degrees > 179)
            return fail("--fov takes degrees from 0.1 to 179, and not \"", *flags.fov, "\"");
        options.fovDegrees = static_cast<float>(degrees);
    }
    if (const std::optional<double> radiance = parseNumber(flags.studio.value_or(""))) {
        if (*radiance < 0 || *radiance > 1000)
            return fail("--studio takes a radiance from 0 to 1000, and not ", *radiance);
        const auto light = static_cast<float>(*radiance);
        options.studio = Sky::even({light, light, light});
    }
    return options;
}

/// Reads a sky that is a file, and checks the variant's name.
Result<> complete(ModelViewOptions& options, const ModelFlags& flags, const Model& model,
                  std::span<const detail::NamedPath> outputs) {
    if (flags.variant &&
        std::find(model.variants.begin(), model.variants.end(), *flags.variant) == model.variants.end()) {
        const std::vector<std::string_view> names{model.variants.begin(), model.variants.end()};
        return fail("the model has no variant \"", *flags.variant, "\"", names.empty() ? "" : "; choose ",
                    listed(names));
    }
    if (!flags.studio || options.studio) return {};
    const std::array<detail::NamedPath, 1> inputs{{{"the sky", *flags.studio}}};
    if (Result<> apart = detail::checkOutputsDiffer(outputs, inputs); !apart) return apart;
    Result<Sky> sky = importSky(*flags.studio);
    if (!sky) return fail(sky.error());
    options.studio = std::move(*sky);
    return {};
}

/// A .lighting file is loaded with its model, which comes after the built-in ones. Any other file gives null.
const Model* takeBakedLevel(const Assets& loaded, ModelViewOptions& options) {
    const auto& models = loaded.models.entries();
    if (loaded.irradianceGrids.entries().empty() || models.size() == Assets{}.models.entries().size()) return nullptr;
    options.baked = &loaded;
    return &models.back().asset;
}

} // namespace

int viewCommand(int argc, const char* const* argv) {
    std::vector<const char*> words(argv, argv + argc);
    const auto has = [&](std::string_view flag) {
        return std::any_of(words.begin(), words.end(),
                           [&](const char* word) { return std::string_view{word}.starts_with(flag); });
    };
    if (has("--help") || has("-h")) {
        std::fputs(help, stdout);
        return 0;
    }
    if (words.size() < 2 || words[1][0] == '-') {
        logError("name a model first (see --help)");
        return 2;
    }
    const Result<ModelFlags> flags = takeModelFlags(words);
    Result<ModelViewOptions> options = flags ? optionsOf(*flags) : fail(flags.error());
    if (!options) {
        logError(options.error().message);
        return 2;
    }
    const std::string path = words[1];
    Assets loaded;
    const Result<std::string> file = loadAnyAsset(path, loaded, outputsIn(words));
    const Model* level = file ? takeBakedLevel(loaded, *options) : nullptr;
    const AssetKind kind = file ? kindOfAsset(*file) : AssetKind::none;
    if (kind != AssetKind::model && kind != AssetKind::map && level == nullptr) {
        logError(file ? concat(path, ": not a model or a map") : file.error().message);
        return 1;
    }
    if (kind == AssetKind::map && std::cmp_less(words.size(), argc)) {
        logError(path, " is a map; --studio, --eye, --target, --fov and --variant are for a model");
        return 2;
    }
    const Model* model = kind == AssetKind::model ? loaded.models.find(idOf(*file)) : level;
    if (const Result<> ready = model != nullptr ? complete(*options, *flags, *model, outputsIn(words)) : Result<>{};
        !ready) {
        logError(ready.error().message);
        return 1;
    }
    words.erase(words.begin() + 1);
    if (has("--headless") && !has("--ticks")) words.insert(words.end(), {"--ticks", has("--video") ? "300" : "1"});

    const InputMap inputs{.buttons = {{"next animation", {Key::space, Key::padSouth}}},
                          .axes = {{"turn", {Key::left}, {Key::right}, Analog::leftX, 0.15f, {"left", "right"}},
                                   {"tilt", {Key::down}, {Key::up}, Analog::leftY, 0.15f, {"down", "up"}},
                                   {"zoom", {Key::s}, {Key::w}, Analog::rightY, 0.15f, {"further", "nearer"}}},
                          .pointers = 1};
    const RulesInfo info{.name = "view", .inputs = inputs};
    const Presentation presentation{.title = path, .titleScreen = false};
    const Game viewer = model != nullptr
                            ? modelViewer(info, presentation, *model, *options)
                            : Game{describe<Pan>(info), presentation,
                                   [&] { return std::make_unique<MapView>(loaded, *loaded.maps.find(idOf(*file))); }};
    return runGame(viewer, static_cast<int>(words.size()), words.data());
}

} // namespace orrery

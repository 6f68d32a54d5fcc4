#include "debug_tools.hpp"

namespace orrery::detail {
namespace {

constexpr const char* help =
    "F1  help\nF2  frame time\nF3  wire frame\nF4  texture filter\nF5  mipmaps\nF6  forward or deferred\n"
    "F7  G-buffer\nF8  culling\nF9  HUD opacity\nF10  inspector, in a development build\nF11  full screen";

template <class Enum> Enum after(Enum value, int count) {
    return static_cast<Enum>((static_cast<int>(value) + 1) % count);
}

const char* flip(bool& value, const char* on = "on", const char* off = "off") {
    value = !value;
    return value ? on : off;
}

double rounded(double milliseconds) {
    return std::round(milliseconds * 100) / 100;
}

} // namespace

bool DebugTools::press(Key key, Settings& settings, bool deferred) {
    switch (key) {
    case Key::f1: message = ShortText{"Help ", flip(showsHelp_)}; break;
    case Key::f2: message = ShortText{"Frame time ", flip(showsFrameTime_)}; break;
    case Key::f3: message = ShortText{"Wire frame ", flip(render.wireframe)}; break;
    case Key::f4: message = ShortText{"Texture filter ", flip(render.linearFilter, "linear", "nearest")}; break;
    case Key::f5:
        render.mipmaps = after(render.mipmaps, 3);
        message =
            ShortText{"Mipmaps ", std::array{"off", "nearest", "linear"}[static_cast<std::size_t>(render.mipmaps)]};
        break;
    case Key::f6:
        settings.pipeline = deferred ? "forward" : "deferred";
        render.shown = RenderTools::Buffer::picture;
        message = ShortText{"Pipeline ", settings.pipeline};
        break;
    case Key::f7:
        render.shown = after(render.shown, 6);
        if (!deferred && render.shown != RenderTools::Buffer::picture) render.shown = RenderTools::Buffer::bright;
        message = ShortText{"Showing ", RenderTools::bufferNames[static_cast<std::size_t>(render.shown)],
                            deferred ? "" : "; the G-buffer needs F6"};
        break;
    case Key::f8:
        showsCulling_ = true;
        message = ShortText{"Culling ", flip(render.culling)};
        break;
    case Key::f9:
        hudOpacity = hudOpacity > 0 ? hudOpacity - 0.5f : 1;
        message = ShortText{"HUD opacity ", static_cast<int>(hudOpacity * 100), "%"};
        break;
    default: return false;
    }
    messageSeconds_ = 2.5f;
    return true;
}

void DebugTools::update(float seconds) {
    messageSeconds_ -= seconds;
    lastSeconds_ = seconds;
    smoothSeconds_ = smoothSeconds_ > 0 ? glm::mix(smoothSeconds_, seconds, 0.05f) : seconds;
}

void DebugTools::count(const RenderStats& stats) {
    ++framesTimed_;
    for (std::size_t pass = 0; pass < passSums_.size(); ++pass) passSums_[pass] += stats.passMilliseconds[pass];
}

std::string DebugTools::passTimes() const {
    std::string table =
        concat("Mean milliseconds over ", framesTimed_, " frames, waiting for the GPU after each pass\n");
    for (std::size_t pass = 0; pass < passSums_.size(); ++pass)
        table += concat(RenderStats::passNames[pass], "\t", rounded(passSums_[pass] / std::max(framesTimed_, 1)), "\n");
    return table;
}

void DebugTools::draw(Canvas& canvas, const Ui& ui, const RenderStats& stats) const {
    constexpr float size = 20;
    Column column{canvas.safeArea().grown({-20, -88}), 6};
    const auto add = [&](std::string_view text) {
        const Vec2 room = ui.font().measure(text) * size + Vec2{28, 24};
        const Rect area = Row{column.take(room.y)}.take(room.x);
        canvas.panel(area, ui.theme.panel.faded(0.85f), 10);
        canvas.text(text,
                    {.position = area.min + Vec2{14, 12}, .size = size, .color = ui.theme.text, .font = ui.theme.font});
    };
    if (messageSeconds_ > 0) add(message);
    if (showsFrameTime_)
        add(ShortText{std::lround(1 / std::max(smoothSeconds_, 1e-4f)), " fps, ", rounded(lastSeconds_ * 1000), " ms, ",
                      stats.drawCalls, " draw calls"});
    if (showsFrameTime_ && stats.textureBytes > 0) {
        const auto mebibytes = [](std::size_t bytes) { return rounded(static_cast<float>(bytes) / mebibyte); };
        add(ShortText{mebibytes(stats.textureBytes), " MiB of textures, ", mebibytes(stats.uncompressedTextureBytes),
                      " uncompressed"});
    }
    if (showsCulling_) add(ShortText{stats.modelsDrawn, " models drawn, ", stats.modelsCulled, " culled"});
    for (std::size_t pass = 0; render.timePasses && showsFrameTime_ && pass < passSums_.size(); ++pass)
        add(ShortText{RenderStats::passNames[pass], " ", rounded(stats.passMilliseconds[pass]), " ms"});
    if (showsHelp_) add(help);
}

} // namespace orrery::detail

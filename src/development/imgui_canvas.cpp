#include "imgui_canvas.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

namespace orrery {
namespace {

constexpr Id fontPicture = "inspector/font";

Vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

Color colorOf(const ImDrawVert& vertex) {
    return std::bit_cast<Pixel>(vertex.col).color();
}

/// A canvas has no triangles. There are only a few small ones, in arrows and tick marks, so each row is a panel.
void drawTriangle(Canvas& canvas, std::array<Vec2, 3> corners, Color color, float unit) {
    const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (auto row = std::lround(top); row < std::lround(bottom); ++row) {
        const float y = static_cast<float>(row) + 0.5f;
        Rect span{{FLT_MAX, y - 0.5f}, {-FLT_MAX, y + 0.5f}};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec2 a = corners[i];
            const Vec2 b = corners[(i + 1) % 3];
            if ((a.y <= y) == (b.y <= y)) continue;
            const float x = glm::mix(a.x, b.x, (y - a.y) / (b.y - a.y));
            span.min.x = std::min(span.min.x, x);
            span.max.x = std::max(span.max.x, x);
        }
        canvas.panel({span.min * unit, span.max * unit}, color);
    }
}

/// Glyphs and rectangles come as the triangles (a, b, c) and (a, c, d), clockwise from the top left.
void drawCommand(Canvas& canvas, const ImDrawList& list, const ImDrawCmd& command, float unit) {
    const auto corner = [&](unsigned i) -> const ImDrawVert& {
        return list
            .VtxBuffer[static_cast<int>(command.VtxOffset + list.IdxBuffer[static_cast<int>(command.IdxOffset + i)])];
    };
    const ImVec4 clip = command.ClipRect;
    canvas.clip({Vec2{clip.x, clip.y} * unit, Vec2{clip.z, clip.w} * unit});
    for (unsigned i = 0; i < command.ElemCount;) {
        const ImDrawVert& a = corner(i);
        const ImDrawVert& b = corner(i + 1);
        const ImDrawVert& c = corner(i + 2);
        const bool upright = i + 6 <= command.ElemCount && a.pos.y == b.pos.y && b.pos.x == c.pos.x &&
                             vec(corner(i + 5).pos) == Vec2{a.pos.x, c.pos.y} && a.pos.x < c.pos.x && a.pos.y < c.pos.y;
        if (upright) {
            canvas.sprite(fontPicture, {vec(a.pos) * unit, vec(c.pos) * unit},
                          {.tint = colorOf(a), .part = {vec(a.uv), vec(c.uv)}});
        } else {
            drawTriangle(canvas, {vec(a.pos), vec(b.pos), vec(c.pos)}, colorOf(a), unit);
        }
        i += upright ? 6 : 3;
    }
}

} // namespace

ImguiCanvas::ImguiCanvas(Assets& assets) : context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;

    ImGuiStyle& style = ImGui::GetStyle();
    style.AntiAliasedLines = style.AntiAliasedFill = false;
    style.ScrollbarRounding = style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FramePadding = {6, 4};

    unsigned char* pixels = nullptr;
    Int2 size{0};
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    Image picture{size};
    std::memcpy(static_cast<void*>(picture.pixels().data()), pixels, picture.pixels().size_bytes());
    assets.images.add(fontPicture, std::move(picture));
}

ImguiCanvas::~ImguiCanvas() {
    ImGui::DestroyContext(context_);
}

bool ImguiCanvas::handle(const DeviceEvent& event) {
    using Kind = DeviceEvent::Kind;
    const bool points = event.key == Key::mouseLeft || event.key == Key::touch;
    if (points) pointer_ = event.position / pixelsPerPoint_;
    if (points && event.kind != Kind::pointerMoved) down_ = event.kind == Kind::keyDown;
    if (event.kind == Kind::focusLost) down_ = false;
    if (event.kind == Kind::wheelTurned) context_->IO.MouseWheel += event.value;

    const bool presses = points && event.kind == Kind::keyDown;
    clicked_ = clicked_ || presses;
    // Not `WantCaptureMouse`, which is a frame late for a pointer that has only now come there.
    const auto isUnder = [&](const ImGuiWindow* window) {
        return window->Active && window->Rect().Contains({pointer_.x, pointer_.y});
    };
    return (presses || event.kind == Kind::wheelTurned) &&
           std::any_of(context_->Windows.begin(), context_->Windows.end(), isUnder);
}

void ImguiCanvas::begin(float seconds) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {size_.x, size_.y};
    io.DeltaTime = std::max(seconds, 1e-4f);
    io.MousePos = {pointer_.x, pointer_.y};
    io.MouseDown[0] = std::exchange(clicked_, false) || down_;
    ImGui::NewFrame();
}

void ImguiCanvas::end() {
    ImGui::Render();
    made_ = true;
}

void ImguiCanvas::draw(Canvas& canvas) {
    const Vec2 pixels = canvas.canvasSize() / canvas.unitsPerPixel();
    pixelsPerPoint_ = std::max(1.f, std::floor(pixels.y / 700));
    size_ = glm::round(pixels / pixelsPerPoint_);
    if (!made_) return;

    ImGui::SetCurrentContext(context_);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span{data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)}) {
        for (const ImDrawCmd& command : list->CmdBuffer)
            drawCommand(canvas, *list, command, canvas.unitsPerPixel() * pixelsPerPoint_);
    }
    canvas.clip();
}

} // namespace orrery

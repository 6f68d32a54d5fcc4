#pragma once

#include <orrery/assets/assets.hpp>
#include <orrery/core/device_event.hpp>
#include <orrery/render/canvas.hpp>

struct ImGuiContext;

namespace orrery {

/// Dear ImGui's back end: the mouse comes from the app's events, and the picture goes onto a `Canvas`. So it makes no
/// GL call, and outlives a lost context.
class ImguiCanvas {
public:
    /// It adds its font's picture to `assets`.
    explicit ImguiCanvas(Assets& assets);
    ImguiCanvas(const ImguiCanvas&) = delete;
    ImguiCanvas& operator=(const ImguiCanvas&) = delete;
    ~ImguiCanvas();

    /// Returns whether it was a press or a turn of the wheel over a window.
    bool handle(const DeviceEvent& event);

    /// Dear ImGui's own calls go between these two.
    void begin(float seconds);
    void end();

    /// What was made between them.
    void draw(Canvas& canvas);

private:
    ImGuiContext* context_;
    Vec2 size_{1280, 720}; ///< in Dear ImGui's points
    float pixelsPerPoint_ = 1;
    Vec2 pointer_{-1};
    bool down_ = false;
    bool clicked_ = false; ///< since the last frame, however briefly
    bool made_ = false;
};

} // namespace orrery

#pragma once

#include <orrery/core/device_event.hpp>
#include <orrery/render/frame.hpp>

namespace orrery {

/// A tool that lies over a running game and all of its screens, as the inspector does. The app owns it.
class Overlay {
public:
    Overlay() = default;
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    virtual ~Overlay() = default;

    /// It is offered each event first. Returns true to keep that from the app.
    virtual bool handle(const DeviceEvent& event) = 0;

    /// Once a frame, before the view, and in a pause too. It may change the app.
    virtual void update(float seconds) = 0;

    virtual void draw(Frame& frame) = 0;

    /// While it is, the app leaves the mouse free.
    virtual bool isOpen() const = 0;
};

} // namespace orrery

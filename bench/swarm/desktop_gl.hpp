#pragma once

#include "swarm.hpp"

namespace bench {

/// A compatibility-profile context with a framebuffer of `pictureSize`, for the programs that call GL themselves.
class DesktopGl {
public:
    DesktopGl();
    DesktopGl(const DesktopGl&) = delete;
    DesktopGl& operator=(const DesktopGl&) = delete;
    ~DesktopGl();

    static orrery::Image readPicture();

private:
    void* display_ = nullptr;
    void* surface_ = nullptr;
    void* context_ = nullptr;
};

} // namespace bench

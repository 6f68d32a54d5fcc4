#include "desktop_gl.hpp"

#include <orrery/core/assert.hpp>
#include <orrery/platform/platform.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/gl.h>

namespace bench {

DesktopGl::DesktopGl() {
    // The same device that Orrery draws on.
    if (const auto platform = orrery::openHeadless(pictureSize)) display_ = eglGetCurrentDisplay();

    constexpr std::array<EGLint, 9> wanted{
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24,
        EGL_NONE};
    std::array<EGLConfig, 256> configs{};
    EGLint count = 0;
    eglChooseConfig(display_, wanted.data(), configs.data(), configs.size(), &count);
    eglBindAPI(EGL_OPENGL_API);
    for (EGLConfig config : std::span{configs}.first(static_cast<std::size_t>(count))) {
        EGLint bits = 0;
        eglGetConfigAttrib(display_, config, EGL_RED_SIZE, &bits);
        if (bits != 8) continue;
        constexpr std::array<EGLint, 5> size{EGL_WIDTH, pictureSize.x, EGL_HEIGHT, pictureSize.y, EGL_NONE};
        surface_ = eglCreatePbufferSurface(display_, config, size.data());
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, nullptr);
        break;
    }
    ORRERY_ASSERT(context_ != nullptr && eglMakeCurrent(display_, surface_, surface_, context_) == EGL_TRUE,
                  "The swarm's peers need desktop OpenGL through EGL");
}

DesktopGl::~DesktopGl() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglDestroySurface(display_, surface_);
}

orrery::Image DesktopGl::readPicture() {
    orrery::Image image{pictureSize};
    for (int y = 0; y < pictureSize.y; ++y)
        glReadPixels(0, pictureSize.y - 1 - y, pictureSize.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
    return image;
}

} // namespace bench

#include <orrery/platform/platform.hpp>

#include "driver_faults.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <chrono>
#include <vector>

#include <dlfcn.h>

namespace orrery {
namespace {

/// EGL is opened at run time, so that a program starts, and can say what is wrong, on a machine without it.
struct Egl {
    PFNEGLGETPROCADDRESSPROC getProcAddress = nullptr;
    PFNEGLQUERYDEVICESEXTPROC queryDevices = nullptr;
    PFNEGLGETPLATFORMDISPLAYEXTPROC getPlatformDisplay = nullptr;
    PFNEGLINITIALIZEPROC initialize = nullptr;
    PFNEGLBINDAPIPROC bindApi = nullptr;
    PFNEGLCHOOSECONFIGPROC chooseConfig = nullptr;
    PFNEGLCREATECONTEXTPROC createContext = nullptr;
    PFNEGLDESTROYCONTEXTPROC destroyContext = nullptr;
    PFNEGLMAKECURRENTPROC makeCurrent = nullptr;
    PFNEGLGETCURRENTCONTEXTPROC getCurrentContext = nullptr;

    static Result<Egl> load() {
        void* library = dlopen("libEGL.so.1", RTLD_NOW); // never closed: drivers leave threads and exit handlers behind
        if (library == nullptr) return fail("no OpenGL: libEGL.so.1 cannot be loaded (on Debian, install libegl1)");

        Egl egl;
        egl.getProcAddress = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
        const auto find = [&]<class Function>(Function& function, const char* name) {
            void* exported = dlsym(library, name);
            function = exported != nullptr ? reinterpret_cast<Function>(exported)
                                           : reinterpret_cast<Function>(egl.getProcAddress(name));
            return function != nullptr;
        };
        const bool complete =
            egl.getProcAddress != nullptr && find(egl.getPlatformDisplay, "eglGetPlatformDisplayEXT") &&
            find(egl.initialize, "eglInitialize") && find(egl.bindApi, "eglBindAPI") &&
            find(egl.chooseConfig, "eglChooseConfig") && find(egl.createContext, "eglCreateContext") &&
            find(egl.destroyContext, "eglDestroyContext") && find(egl.makeCurrent, "eglMakeCurrent") &&
            find(egl.getCurrentContext, "eglGetCurrentContext");
        if (!complete) return fail("no OpenGL: EGL has no driver (on Debian, install libegl-mesa0)");
        find(egl.queryDevices, "eglQueryDevicesEXT");
        return egl;
    }

    /// Each device, of which drivers list GPUs first, and then Mesa's surfaceless platform.
    std::vector<EGLDisplay> displays() const {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        if (queryDevices != nullptr) queryDevices(devices.size(), devices.data(), &count);
        std::vector<EGLDisplay> result;
        for (EGLDeviceEXT device : std::span{devices}.first(static_cast<std::size_t>(count))) {
            result.push_back(getPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
        result.push_back(getPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
        return result;
    }
};

class Headless final : public Platform {
public:
    Headless(const Egl& egl, Int2 pixelSize, GlFlavor flavor) : egl_(egl), pixelSize_(pixelSize), flavor_(flavor) {}

    // The display stays initialised: it is one to a process, and another context may be using it.
    ~Headless() override { destroyContext(); }

    Result<> open() {
        for (EGLDisplay display : egl_.displays()) {
            if (display == EGL_NO_DISPLAY || egl_.initialize(display, nullptr, nullptr) == EGL_FALSE) continue;
            display_ = display;
            if ((flavor_ == GlFlavor::any && createContext(true)) || createContext(false)) return {};
        }
        return fail("no OpenGL: no EGL driver offers OpenGL ES 3.0 or OpenGL 3.3 (on Debian, install libgl1-mesa-dri)");
    }

    std::span<const DeviceEvent> poll() override { return {}; }
    double now() const override {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }
    Int2 pixelSize() const override { return pixelSize_; }
    void* glFunction(const char* name) override { return reinterpret_cast<void*>(egl_.getProcAddress(name)); }
    bool hasWindow() const override { return false; }

    Result<> replaceContext() override {
        destroyContext();
        return open();
    }

private:
    bool createContext(bool embedded) {
        const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                                           embedded ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        if (egl_.bindApi(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE) return false;
        if (egl_.chooseConfig(display_, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0) return false;

        // The profile, which only desktop GL has, is core by default.
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3,
                                            EGL_NONE};
        context_ = egl_.createContext(display_, config, EGL_NO_CONTEXT, version.data());
        if (context_ != EGL_NO_CONTEXT &&
            egl_.makeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE)
            return true;
        destroyContext();
        return false;
    }

    void destroyContext() {
        if (context_ == EGL_NO_CONTEXT) return;
        if (egl_.getCurrentContext() == context_)
            egl_.makeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        egl_.destroyContext(display_, context_);
        context_ = EGL_NO_CONTEXT;
    }

    Egl egl_;
    Int2 pixelSize_;
    GlFlavor flavor_;
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

} // namespace

Result<std::unique_ptr<Platform>> openHeadless(Int2 pixelSize, GlFlavor flavor) {
    avoidDriverFaults();
    const Result<Egl> egl = Egl::load();
    if (!egl) return fail(egl.error());
    auto platform = std::make_unique<Headless>(*egl, pixelSize, flavor);
    if (const Result<> opened = platform->open(); !opened) return fail(opened.error());
    return std::unique_ptr<Platform>{std::move(platform)};
}

} // namespace orrery

// Loaded into a program with LD_PRELOAD, it prints a line when the first frame is on the screen.
#include <SDL.h>

#include <cstdio>
#include <utility>

#include <dlfcn.h>

extern "C" void SDL_GL_SwapWindow(SDL_Window* window) {
    reinterpret_cast<decltype(&SDL_GL_SwapWindow)>(dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"))(window);
    static bool first = true;
    if (!std::exchange(first, false)) return;
    reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"))();
    std::puts("shown");
    std::fflush(stdout);
}

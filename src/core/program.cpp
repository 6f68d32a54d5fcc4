#include <orrery/core/detail/program.hpp>

#include <array>
#include <filesystem>

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace orrery::detail {

std::string programPath() {
#ifdef _WIN32
    std::array<wchar_t, 32768> path{};
    GetModuleFileNameW(nullptr, path.data(), path.size());
    return std::filesystem::path{path.data()}.generic_string();
#else
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    const char* link = path.data();
#else
    const char* link = "/proc/self/exe";
#endif
    std::error_code ignored;
    return std::filesystem::canonical(link, ignored).string();
#endif
}

} // namespace orrery::detail

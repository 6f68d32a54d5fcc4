// The `main` of each game's art program. It writes the files, or checks that they have been written.
#include "art_program.hpp"

#include <orrery/core/files.hpp>
#include <orrery/core/log.hpp>

#include <filesystem>

using namespace orrery;

namespace {

Result<> store(const std::string& path, const Bytes& bytes) {
    std::error_code ignored; // writing the file reports it
    std::filesystem::create_directories(std::filesystem::path{path}.parent_path(), ignored);
    return writeFile(path, bytes);
}

Result<> compare(const std::string& path, const Bytes& bytes) {
    const Result<Bytes> found = readFile(path);
    if (!found) return fail(found.error());
    if (*found != bytes) return fail(path, " is not what the art program makes; run ./run art");
    return {};
}

} // namespace

Image art::icons(const std::vector<float (*)(Vec2)>& shapes) {
    constexpr int side = 96;
    Image image{{side * static_cast<int>(shapes.size()), side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const Vec2 at = ((Vec2{x % side, side - 1 - y} + 0.5f) / float{side} - 0.5f) * 2.15f;
            const float outside = shapes[static_cast<std::size_t>(x / side)](at);
            image.at(x, y) = Pixel::of(white.faded(std::clamp(0.5f - outside * side / 2.15f, 0.f, 1.f)));
        }
    }
    return image;
}

int main(int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (arguments.size() != 2 || (arguments[0] != "write" && arguments[0] != "check")) {
        logError("usage: GAME-art write|check ASSETS_FOLDER");
        return 2;
    }
    for (const auto& [name, bytes] : art::files()) {
        const Result<> done = (arguments[0] == "write" ? store : compare)(concat(arguments[1], "/", name), bytes);
        if (done) continue;
        logError(done.error().message);
        return 1;
    }
    return 0;
}

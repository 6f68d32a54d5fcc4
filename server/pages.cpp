#include "pages.hpp"

#include <orrery/core/files.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/url.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery::scores {

EmbeddedFiles pageFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

constexpr const char* policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const char* typeOf(std::string_view path) {
    using Type = std::pair<std::string_view, const char*>;
    for (const auto& [ending, type] : {Type{".html", "text/html; charset=utf-8"},
                                       {".css", "text/css; charset=utf-8"},
                                       {".js", "text/javascript; charset=utf-8"},
                                       {".mjs", "text/javascript; charset=utf-8"},
                                       {".wasm", "application/wasm"},
                                       {".json", "application/json"},
                                       {".webmanifest", "application/manifest+json"},
                                       {".svg", "image/svg+xml"},
                                       {".png", "image/png"},
                                       {".jpg", "image/jpeg"},
                                       {".webp", "image/webp"},
                                       {".ogg", "audio/ogg"},
                                       {".txt", "text/plain; charset=utf-8"}}) {
        if (path.ends_with(ending)) return type;
    }
    return "application/octet-stream";
}

} // namespace

std::optional<Response> pageFile(std::string_view path) {
    if (path == "/") path = "/index.html";
    for (const EmbeddedFile& file : pageFiles()) {
        if (path == concat("/", file.path))
            return Response{200, std::string{file.contents}, typeOf(path), {{"Content-Security-Policy", policy}}};
    }
    return std::nullopt;
}

Response siteFile(const std::string& site, std::string_view path, const Request& request) {
    namespace fs = std::filesystem;
    const auto missing = [&] { return Response::error(404, concat("there is nothing at ", request.path)); };
    if (path.find("/.") != std::string_view::npos || path.find('\0') != std::string_view::npos) return missing();

    std::error_code error;
    const fs::path root = fs::canonical(site, error);
    if (error) return missing();
    const fs::path file = fs::canonical(concat(site, path, path.ends_with('/') ? "index.html" : ""), error);
    if (error || std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first != root.end())
        return missing();
    if (fs::is_directory(file, error) && !path.ends_with('/'))
        return {301,
                "",
                "text/plain",
                {{"Location", concat("./", percentEncoded(request.path.substr(request.path.rfind('/') + 1)), "/")}}};
    if (!fs::is_regular_file(file, error)) return missing();

    const std::string tag = concat(
        '"', toHex(hashOf(fs::file_size(file, error), fs::last_write_time(file, error).time_since_epoch().count())),
        '"');
    if (request.ifNoneMatch == tag) return {304, "", typeOf(file.native()), {{"ETag", tag}}};
    return {200, "", typeOf(file.native()), {{"ETag", tag}}, file.string()};
}

} // namespace orrery::scores

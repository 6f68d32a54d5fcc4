# The libraries, downloaded, for a target whose system has none. Those that are only headers are of Debian 12's versions,
# but for tl::expected.
include(FetchContent)

# download_headers(<name> <FetchContent_Declare's arguments>...) sets <name>_SOURCE_DIR, and runs none of its CMake.
macro(download_headers name)
    FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR no-such-folder)
    FetchContent_MakeAvailable(${name})
endmacro()

set(github https://github.com)
download_headers(glm URL ${github}/g-truc/glm/releases/download/0.9.9.8/glm-0.9.9.8.zip
                 URL_HASH SHA256=37e2a3d62ea3322e43593c34bae29f57e3e251ea89f4067506c94043769ade4c)
download_headers(expected URL ${github}/TartanLlama/expected/archive/v1.1.0.tar.gz
                 URL_HASH SHA256=1db357f46dd2b24447156aaf970c4c40a793ef12a8a9c2ad9e096d9801368df6)
download_headers(fmt URL ${github}/fmtlib/fmt/archive/9.1.0.tar.gz
                 URL_HASH SHA256=5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
download_headers(json URL ${github}/nlohmann/json/archive/v3.11.2.tar.gz
                 URL_HASH SHA256=d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
download_headers(stb URL ${github}/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
                 URL_HASH SHA256=c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503)
download_headers(pfr GIT_REPOSITORY ${github}/boostorg/pfr.git GIT_TAG boost-1.81.0 GIT_SHALLOW ON)
download_headers(tinygltf GIT_REPOSITORY ${github}/syoyo/tinygltf.git GIT_TAG v2.7.0 GIT_SHALLOW ON)
download_headers(xsimd GIT_REPOSITORY ${github}/xtensor-stack/xsimd.git GIT_TAG 8.1.0 GIT_SHALLOW ON)
download_headers(font DOWNLOAD_NO_EXTRACT ON
    URL ${github}/google/fonts/raw/90abd17b4f97671435798b6147b698aa9087612f/ofl/play/Play-Bold.ttf)

orrery_import_headers("${glm_SOURCE_DIR}" glm::glm)
orrery_import_headers("${expected_SOURCE_DIR}/include" tl::expected)
orrery_import_headers("${pfr_SOURCE_DIR}/include" Boost::headers)
orrery_import_headers("${json_SOURCE_DIR}/include" nlohmann_json::nlohmann_json)
orrery_import_headers("${fmt_SOURCE_DIR}/include" fmt::fmt-header-only)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
configure_file("${stb_SOURCE_DIR}/stb_vorbis.c" "${PROJECT_BINARY_DIR}/stb/stb_vorbis.h" COPYONLY) # Debian's name for it
set(STB_INCLUDE_DIR "${stb_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/stb")
set(TINYGLTF_INCLUDE_DIR "${tinygltf_SOURCE_DIR}")
set(XSIMD_INCLUDE_DIR "${xsimd_SOURCE_DIR}/include")
set(ORRERY_DEFAULT_FONT "${font_SOURCE_DIR}/Play-Bold.ttf" CACHE FILEPATH "The TrueType font that is built in as the default")

# Gradle fetches SDL, since it needs the Java half too.
FetchContent_Declare(sdl SOURCE_DIR "${ORRERY_SDL_SOURCE}")
FetchContent_Declare(openal URL ${github}/kcat/openal-soft/archive/refs/tags/1.25.2.tar.gz
                     URL_HASH SHA256=fb27e5839aa11f0e5b9d33756965291fad5d6909ab928ea1f796f4a1a6877894)
block(SCOPE_FOR VARIABLES)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # so that these hold against their options
    foreach(option SDL_STATIC SDL_TEST ALSOFT_ENABLE_MODULES ALSOFT_EXAMPLES ALSOFT_UTILS ALSOFT_INSTALL)
        set(${option} OFF)
    endforeach()
    get_directory_property(warnings COMPILE_OPTIONS)
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
    FetchContent_MakeAvailable(sdl openal)
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "${warnings}")
endblock()

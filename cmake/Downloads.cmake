# The libraries, downloaded, for Android, Windows and macOS. Those that are only headers are of Debian 12's versions,
# but for tl::expected.
include(FetchContent)

# download_headers(<name> <FetchContent_Declare's arguments>...) sets <name>_SOURCE_DIR, and runs none of its CMake.
macro(download_headers name)
    FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR no-such-folder)
    FetchContent_MakeAvailable(${name})
endmacro()

# download_library(<name> <FetchContent_Declare's arguments>... [SET <option>=<value>...]) builds it by its own CMake.
function(download_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" SET)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # so that these hold against its options
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    unset(CMAKE_CXX_EXTENSIONS)
    foreach(setting BUILD_TESTING=OFF ${arg_SET})
        string(REPLACE = ";" setting ${setting})
        set(${setting})
    endforeach()
    get_directory_property(warnings COMPILE_OPTIONS)
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
    FetchContent_Declare(${name} ${arg_UNPARSED_ARGUMENTS} SYSTEM)
    FetchContent_MakeAvailable(${name})
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "${warnings}")
    return(PROPAGATE ${name}_SOURCE_DIR ${name}_BINARY_DIR)
endfunction()

enable_language(C)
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
download_headers(utfcpp GIT_REPOSITORY ${github}/nemtrif/utfcpp.git GIT_TAG v3.2.3 GIT_SHALLOW ON)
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
set(UTFCPP_INCLUDE_DIR "${utfcpp_SOURCE_DIR}/source")
set(XSIMD_INCLUDE_DIR "${xsimd_SOURCE_DIR}/include")
set(ORRERY_DEFAULT_FONT "${font_SOURCE_DIR}/Play-Bold.ttf" CACHE FILEPATH "The TrueType font that is built in as the default")

if(NOT EMSCRIPTEN)
    download_library(enet GIT_REPOSITORY ${github}/lsalzman/enet.git GIT_TAG v1.3.17 GIT_SHALLOW ON)
    target_include_directories(enet SYSTEM INTERFACE "${enet_SOURCE_DIR}/include")
    add_library(orrery_found::enet ALIAS enet)
endif()

if(ORRERY_RULES_ONLY)
    return()
endif()

download_headers(simplifier GIT_REPOSITORY ${github}/zeux/meshoptimizer.git GIT_TAG v0.18 GIT_SHALLOW ON)
set(ORRERY_SIMPLIFIER_SOURCE "${simplifier_SOURCE_DIR}/src")

download_library(openal URL ${github}/kcat/openal-soft/archive/refs/tags/1.25.2.tar.gz
                 URL_HASH SHA256=fb27e5839aa11f0e5b9d33756965291fad5d6909ab928ea1f796f4a1a6877894
                 SET ALSOFT_ENABLE_MODULES=OFF ALSOFT_EXAMPLES=OFF ALSOFT_UTILS=OFF ALSOFT_INSTALL=OFF
                     HAVE_WFUNCTION_EFFECTS=OFF) # its own -Werror=function-effects stops it on Xcode 26
if(ANDROID) # Gradle fetches SDL, since it needs the Java half too
    download_library(sdl SOURCE_DIR "${ORRERY_SDL_SOURCE}" SET SDL_STATIC=OFF SDL_TEST=OFF)
    return()
endif()
if(MINGW) # so that its DLL needs none of the compiler's
    target_link_options(OpenAL PRIVATE -static)
endif()

download_library(sdl URL ${github}/libsdl-org/SDL/releases/download/release-2.32.10/SDL2-2.32.10.tar.gz
                 URL_HASH SHA256=5f5993c530f084535c65a6879e9b26ad441169b3e25d789d83287040a9ca5165
                 SET SDL_SHARED=OFF SDL_STATIC=ON SDL_TEST=OFF SDL2_DISABLE_INSTALL=ON)
if(NOT TARGET SDL2::SDL2)
    add_library(SDL2::SDL2 ALIAS SDL2-static)
endif()
download_headers(cli11 GIT_REPOSITORY ${github}/CLIUtils/CLI11.git GIT_TAG v2.1.2 GIT_SHALLOW ON)
download_headers(glvnd GIT_REPOSITORY ${github}/NVIDIA/libglvnd.git GIT_TAG v1.7.0 GIT_SHALLOW ON) # for Khronos's
orrery_import_headers("${cli11_SOURCE_DIR}/include" CLI11::CLI11)
set(GLES3_INCLUDE_DIR "${glvnd_SOURCE_DIR}/include")
find_package(Threads REQUIRED)

if(NOT ORRERY_BUILD_IMPORT)
    return()
endif()

download_headers(imgui GIT_REPOSITORY ${github}/ocornut/imgui.git GIT_TAG v1.86 GIT_SHALLOW ON)
file(GLOB sources "${imgui_SOURCE_DIR}/imgui*.cpp")
add_library(imgui STATIC ${sources})
target_include_directories(imgui SYSTEM PUBLIC "${imgui_SOURCE_DIR}")
target_compile_options(imgui PRIVATE -w)
add_library(orrery_found::imgui ALIAS imgui)

# Assimp is shared, to keep its own copies of pugixml and stb to itself. It brings zlib where the system has none.
set(formats FBX COLLADA PLY STL)
list(TRANSFORM formats REPLACE ".+" "ASSIMP_BUILD_\\0_IMPORTER=ON")
set(own_zlib ON)
if(NOT WIN32)
    set(own_zlib OFF)
    find_package(ZLIB REQUIRED)
endif()
download_library(assimp GIT_REPOSITORY ${github}/assimp/assimp.git GIT_TAG v5.4.3 GIT_SHALLOW ON
                 SET BUILD_SHARED_LIBS=ON ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF ${formats} ASSIMP_NO_EXPORT=ON
                     ASSIMP_BUILD_TESTS=OFF ASSIMP_INSTALL=OFF ASSIMP_WARNINGS_AS_ERRORS=OFF
                     ASSIMP_BUILD_ZLIB=${own_zlib})
if(WIN32)
    target_include_directories(zlibstatic SYSTEM INTERFACE "${assimp_SOURCE_DIR}/contrib/zlib" "${assimp_BINARY_DIR}/contrib/zlib")
    add_library(ZLIB::ZLIB ALIAS zlibstatic)
endif()

download_headers(tinyobjloader GIT_REPOSITORY ${github}/tinyobjloader/tinyobjloader.git GIT_TAG v2.0.0rc10 GIT_SHALLOW ON)
add_library(tinyobjloader STATIC "${tinyobjloader_SOURCE_DIR}/tiny_obj_loader.cc")
target_include_directories(tinyobjloader SYSTEM PUBLIC "${tinyobjloader_SOURCE_DIR}")
target_compile_options(tinyobjloader PRIVATE -w)
add_library(orrery_found::tinyobjloader ALIAS tinyobjloader)

# GEOS is shared, as its licence (LGPL) would have it.
download_library(geos GIT_REPOSITORY ${github}/libgeos/geos.git GIT_TAG 3.11.5 GIT_SHALLOW ON
                 SET BUILD_SHARED_LIBS=ON GEOS_BUILD_DEVELOPER=OFF BUILD_GEOSOP=OFF)
add_library(orrery_found::geos ALIAS geos_c)

# Of Bullet, only its convex decomposition and its hulls.
download_headers(bullet GIT_REPOSITORY ${github}/bulletphysics/bullet3.git GIT_TAG 3.24 GIT_SHALLOW ON)
file(GLOB sources "${bullet_SOURCE_DIR}/Extras/HACD/*.cpp")
add_library(orrery_hacd STATIC ${sources} "${bullet_SOURCE_DIR}/src/LinearMath/btAlignedAllocator.cpp"
            "${bullet_SOURCE_DIR}/src/LinearMath/btConvexHullComputer.cpp")
target_include_directories(orrery_hacd SYSTEM PUBLIC "${bullet_SOURCE_DIR}/Extras" "${bullet_SOURCE_DIR}/src")
target_compile_options(orrery_hacd PRIVATE -w)
add_library(orrery_found::hacd ALIAS orrery_hacd)
add_library(orrery_found::bullet ALIAS orrery_hacd)

download_library(meshoptimizer GIT_REPOSITORY ${github}/zeux/meshoptimizer.git GIT_TAG v0.18 GIT_SHALLOW ON)
download_library(openexr GIT_REPOSITORY ${github}/AcademySoftwareFoundation/openexr.git GIT_TAG v3.3.3 GIT_SHALLOW ON
                 SET BUILD_SHARED_LIBS=OFF OPENEXR_BUILD_TOOLS=OFF OPENEXR_BUILD_EXAMPLES=OFF OPENEXR_INSTALL=OFF)
download_library(draco GIT_REPOSITORY ${github}/google/draco.git GIT_TAG 1.5.5 GIT_SHALLOW ON
                 SET DRACO_JS_GLUE=OFF DRACO_TESTS=OFF DRACO_INSTALL=OFF)
orrery_import_headers("${draco_SOURCE_DIR}/src;${CMAKE_BINARY_DIR}" orrery_found::draco) # it writes a header there
target_link_libraries(orrery_found::draco INTERFACE $<IF:$<TARGET_EXISTS:draco_static>,draco_static,draco>)
download_library(pugixml GIT_REPOSITORY ${github}/zeux/pugixml.git GIT_TAG v1.13 GIT_SHALLOW ON)
download_library(zstd GIT_REPOSITORY ${github}/facebook/zstd.git GIT_TAG v1.5.4 GIT_SHALLOW ON SOURCE_SUBDIR build/cmake
                 SET ZSTD_BUILD_PROGRAMS=OFF ZSTD_BUILD_SHARED=OFF)
target_include_directories(libzstd_static SYSTEM INTERFACE "$<BUILD_INTERFACE:${zstd_SOURCE_DIR}/lib>")
download_library(webp GIT_REPOSITORY ${github}/webmproject/libwebp.git GIT_TAG v1.3.2 GIT_SHALLOW ON
                 SET WEBP_BUILD_ANIM_UTILS=OFF WEBP_BUILD_CWEBP=OFF WEBP_BUILD_DWEBP=OFF WEBP_BUILD_GIF2WEBP=OFF
                     WEBP_BUILD_IMG2WEBP=OFF WEBP_BUILD_VWEBP=OFF WEBP_BUILD_WEBPINFO=OFF WEBP_BUILD_WEBPMUX=OFF
                     WEBP_BUILD_EXTRAS=OFF)
target_include_directories(webp SYSTEM INTERFACE "$<BUILD_INTERFACE:${webp_SOURCE_DIR}/src>")
download_library(ogg GIT_REPOSITORY ${github}/xiph/ogg.git GIT_TAG v1.3.5 GIT_SHALLOW ON OVERRIDE_FIND_PACKAGE
                 SET INSTALL_DOCS=OFF)
download_library(vorbis GIT_REPOSITORY ${github}/xiph/vorbis.git GIT_TAG v1.3.7 GIT_SHALLOW ON)

# libsndfile reads FLAC and MP3 through libraries that CMake cannot build, so the system's own comes first.
find_path(sndfile_INCLUDE_DIR sndfile.h)
find_library(sndfile_LIBRARY sndfile)
if(sndfile_INCLUDE_DIR AND sndfile_LIBRARY)
    orrery_import_headers("${sndfile_INCLUDE_DIR}" orrery_found::sndfile)
    target_link_libraries(orrery_found::sndfile INTERFACE "${sndfile_LIBRARY}")
else()
    message(STATUS "libsndfile is not installed, so FLAC and MP3 files will not be imported")
    download_library(sndfile GIT_REPOSITORY ${github}/libsndfile/libsndfile.git GIT_TAG 1.2.2 GIT_SHALLOW ON
                     SET ENABLE_EXTERNAL_LIBS=OFF ENABLE_MPEG=OFF BUILD_PROGRAMS=OFF BUILD_EXAMPLES=OFF ENABLE_CPACK=OFF)
    add_library(orrery_found::sndfile ALIAS sndfile)
endif()

add_library(meshoptimizer::meshoptimizer ALIAS meshoptimizer)
add_library(orrery_found::zstd ALIAS libzstd_static)
foreach(library ogg vorbis vorbisenc webp webpdemux)
    add_library(orrery_found::${library} ALIAS ${library})
endforeach()

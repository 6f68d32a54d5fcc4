# Libraries come from the system, unless they are downloaded. scripts/packages.sh names the Debian packages.

# orrery_import_headers(<folder> <target>...)
function(orrery_import_headers folder)
    foreach(target IN LISTS ARGN)
        add_library(${target} INTERFACE IMPORTED GLOBAL)
        target_include_directories(${target} INTERFACE "${folder}")
    endforeach()
endfunction()

if(ORRERY_DOWNLOAD_LIBRARIES)
    include("${CMAKE_CURRENT_LIST_DIR}/Downloads.cmake")
    return()
endif()

find_file(ORRERY_DEFAULT_FONT Play-Bold.ttf PATHS /usr/share/fonts/truetype/play NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "The TrueType font that is built in as the default")

if(CMAKE_CROSSCOMPILING)
    include("${CMAKE_CURRENT_LIST_DIR}/HostHeaders.cmake")
    return()
endif()

find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Boost 1.75 CONFIG REQUIRED) # headers only, for Boost.PFR
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED) # Debian's CMake package asks for a library that it lacks

# Debian has ENet only as a shared library. A game that never goes online calls none of it, and so is not linked to it.
find_path(ENET_INCLUDE_DIR enet/enet.h REQUIRED)
find_library(ENET_LIBRARY enet REQUIRED)
if(NOT TARGET orrery_found::enet)
    orrery_import_headers("${ENET_INCLUDE_DIR}" orrery_found::enet)
    if(LINUX)
        target_link_libraries(orrery_found::enet INTERFACE "-Wl,--push-state,--as-needed,${ENET_LIBRARY},--pop-state")
    else()
        target_link_libraries(orrery_found::enet INTERFACE "${ENET_LIBRARY}" "$<$<BOOL:${WIN32}>:ws2_32;winmm>")
    endif()
endif()

if(NOT ORRERY_RULES_ONLY)
    # Debian has meshoptimizer only as a shared library too. Only a game that generates levels of detail is linked to it.
    find_path(MESHOPTIMIZER_INCLUDE_DIR meshoptimizer.h REQUIRED)
    find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
    if(NOT TARGET orrery_found::simplifier)
        orrery_import_headers("${MESHOPTIMIZER_INCLUDE_DIR}" orrery_found::simplifier)
        if(LINUX)
            target_link_libraries(orrery_found::simplifier
                                  INTERFACE "-Wl,--push-state,--as-needed,${MESHOPTIMIZER_LIBRARY},--pop-state")
        else()
            target_link_libraries(orrery_found::simplifier INTERFACE "${MESHOPTIMIZER_LIBRARY}")
        endif()
    endif()

    find_package(OpenAL REQUIRED)
    find_package(SDL2 REQUIRED)
    find_package(CLI11 REQUIRED)
    find_package(Threads REQUIRED)
    # Headers only. The libraries are opened at run time, so a machine with no GL can still verify replays.
    find_path(GLES3_INCLUDE_DIR GLES3/gl3.h REQUIRED)
    find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
    find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)
endif()

if(ORRERY_BUILD_IMPORT)
    include("${CMAKE_CURRENT_LIST_DIR}/ImportDependencies.cmake")
endif()

# What the importers and the inspector use. No game that ships needs any of it. scripts/packages.sh names the Debian packages.

find_package(assimp 5.2 CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenEXR 3 CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# orrery_find_library(<name> <header> <library's name>...) makes the target orrery_found::<name>, for a library that
# does not come with a CMake package everywhere.
function(orrery_find_library name header)
    if(TARGET orrery_found::${name})
        return()
    endif()
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} REQUIRED)
    find_library(${name}_LIBRARY NAMES ${ARGN} REQUIRED)
    add_library(orrery_found::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(orrery_found::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

orrery_find_library(geos geos_c.h geos_c)
orrery_find_library(tinyobjloader tiny_obj_loader.h tinyobjloader)
orrery_find_library(hacd bullet/HACD/hacdHACD.h HACD)
orrery_find_library(bullet LinearMath/btConvexHullComputer.h LinearMath) # its folder holds HACD's headers too
orrery_find_library(imgui imgui.h imgui)
orrery_find_library(sndfile sndfile.h sndfile libsndfile-1)
orrery_find_library(webp webp/decode.h webp)
orrery_find_library(webpdemux webp/demux.h webpdemux)
orrery_find_library(zstd zstd.h zstd)
orrery_find_library(vorbisenc vorbis/vorbisenc.h vorbisenc)
orrery_find_library(vorbis vorbis/codec.h vorbis)
orrery_find_library(ogg ogg/ogg.h ogg)
orrery_find_library(draco draco/compression/decode.h draco)

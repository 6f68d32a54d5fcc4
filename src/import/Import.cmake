# Included by src/CMakeLists.txt.

orrery_add_module(import USES assets collision SOURCES
    allowed_places.cpp conversion.cpp convert.cpp font_import.cpp image_import.cpp ogg_encoder.cpp pack.cpp
    pack_command.cpp pack_survey.cpp paths.cpp process.cpp side_files.cpp worker.cpp
    models/assimp_material.cpp models/assimp_rig.cpp models/assimp_scene.cpp models/assimp_tidy.cpp
    models/classic_material.cpp models/md2.cpp models/model_import.cpp models/obj.cpp
    models/obj_text.cpp models/optimize.cpp models/smooth.cpp models/triangulate.cpp
    sounds/containers.cpp sounds/mpeg_container.cpp sounds/ogg_container.cpp sounds/sound_import.cpp
    tiled/cells.cpp tiled/element.cpp tiled/element_json.cpp tiled/element_xml.cpp tiled/map_import.cpp
    tiled/objects.cpp tiled/properties.cpp tiled/tilesets.cpp
    baking/bake_command.cpp libraries/stb_image.cpp)
orrery_add_optional_sources(import baking
    baking/bake.cpp baking/bake_options.cpp baking/closing.cpp baking/cover_by_clustering.cpp
    baking/cover_by_cutting.cpp baking/cover_merging.cpp baking/face_triangles.cpp baking/preview.cpp baking/probe.cpp
    baking/rough_hull.cpp baking/shard_surfaces.cpp baking/shards.cpp baking/shells.cpp baking/skin.cpp baking/solid.cpp
    baking/voronoi.cpp)
orrery_add_optional_sources(import gltf_import
    images/webp.cpp models/fbx_wraps.cpp models/gltf_codecs.cpp models/gltf_decompress.cpp models/gltf_import.cpp
    models/mtl_material.cpp)
orrery_add_optional_sources(import lighting
    lighting/bake_lighting.cpp lighting/denoise.cpp lighting/light_sampler.cpp lighting/lighting_file.cpp
    lighting/lighting_import.cpp lighting/path_tracer.cpp lighting/probe_placement.cpp lighting/ray_scene.cpp)
orrery_add_optional_sources(import hdr images/exr.cpp images/sky_packer.cpp)
_orrery_keep_rounding(orrery_import) # baking computes in doubles, and compares what it has rounded to floats
target_include_directories(orrery_import SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(orrery_import PRIVATE
    assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads
    ZLIB::ZLIB orrery_found::sndfile orrery_found::zstd orrery_found::vorbisenc orrery_found::vorbis orrery_found::ogg
    orrery_found::geos orrery_found::tinyobjloader orrery_found::hacd orrery_found::bullet
    orrery_found::webpdemux orrery_found::webp orrery_found::draco OpenEXR::OpenEXR)

# `orrery pack` with no games in it, for a game's build to run.
add_executable(orrery-pack "${PROJECT_SOURCE_DIR}/tools/orrery_pack.cpp")
target_link_libraries(orrery-pack PRIVATE Orrery::import)
orrery_export(orrery-pack pack)
orrery_desktop_program(orrery-pack)

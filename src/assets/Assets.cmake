# Included by src/CMakeLists.txt: the parts of `assets` that only some games link.

orrery_add_optional_sources(assets gltf
    models/gltf_accessor.cpp models/gltf_extensions.cpp models/gltf_images.cpp models/gltf_instances.cpp
    models/gltf_json.cpp models/gltf_lods.cpp models/gltf_material.cpp models/gltf_material_read.cpp
    models/gltf_material_write.cpp models/gltf_surfaces.cpp models/gltf_write_mesh.cpp)
orrery_add_optional_sources(assets irradiance lighting/irradiance_file.cpp lighting/irradiance_grid.cpp)
orrery_add_optional_sources(assets grading grading/color_table.cpp)
orrery_add_optional_sources(assets cube grading/cube_file.cpp)
orrery_add_optional_sources(assets hdr
    images/atmosphere.cpp images/clouds.cpp images/float_image.cpp images/hdr_file.cpp images/hdr_sky.cpp
    images/packed_sky.cpp)
orrery_add_optional_sources(assets compression
    textures/astc.cpp textures/block_formats.cpp textures/bptc.cpp textures/etc2.cpp textures/image_uses.cpp
    textures/line_fit.cpp textures/mipmaps.cpp textures/s3tc.cpp textures/texture_compressor.cpp
    textures/texture_encoder.cpp)
target_sources(orrery_assets PRIVATE assets/libraries/stb_dxt.cpp)

# The simplifier is the system's library, or else two files of its source.
if(TARGET orrery_found::simplifier OR ORRERY_SIMPLIFIER_SOURCE)
    orrery_add_optional_sources(assets lods
        lods/deviation.cpp lods/edge_collapser.cpp lods/lod_chain.cpp lods/triangle_tree.cpp)
    if(TARGET orrery_found::simplifier)
        target_link_libraries(orrery_assets PRIVATE orrery_found::simplifier)
    else()
        set(sources "${ORRERY_SIMPLIFIER_SOURCE}/indexgenerator.cpp" "${ORRERY_SIMPLIFIER_SOURCE}/simplifier.cpp")
        target_sources(orrery_assets PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -w)
        target_include_directories(orrery_assets SYSTEM PRIVATE "${ORRERY_SIMPLIFIER_SOURCE}")
    endif()
else()
    if(NOT ORRERY_RULES_ONLY)
        message(STATUS "ORRERY_SIMPLIFIER_SOURCE is not set, so only packed models will have levels of detail")
    endif()
    orrery_add_optional_sources(assets lods lods/no_simplifier.cpp)
endif()

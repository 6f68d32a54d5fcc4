orrery_add_optional_sources(assets gltf
    models/gltf_extensions.cpp models/gltf_images.cpp models/gltf_instances.cpp models/gltf_json.cpp
    models/gltf_material.cpp models/gltf_material_read.cpp models/gltf_material_write.cpp models/gltf_surfaces.cpp
    models/gltf_write_mesh.cpp)
if(TARGET orrery_import)
    orrery_add_optional_sources(import gltf_import
        images/webp.cpp models/fbx_wraps.cpp models/gltf_import.cpp models/mtl_material.cpp)
    target_link_libraries(orrery_import PRIVATE orrery_found::webpdemux orrery_found::webp)
endif()

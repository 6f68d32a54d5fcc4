orrery_add_optional_sources(assets gltf models/gltf_accessor.cpp)

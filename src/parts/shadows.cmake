orrery_add_optional_sources(render local_lights lights/light_tiles.cpp lights/local_lights.cpp)
orrery_add_optional_sources(render shadow_casters shadows/shadow_casters.cpp)
orrery_add_optional_sources(render sun_shadows shadows/cascades.cpp shadows/sun_shadows.cpp)
orrery_add_optional_sources(render shadow_atlas
    shadows/atlas_layout.cpp shadows/light_faces.cpp shadows/shadow_atlas.cpp)

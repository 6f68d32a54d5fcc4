orrery_add_optional_sources(render shadows shadows/local_shadows.cpp shadows/sun_shadows.cpp)

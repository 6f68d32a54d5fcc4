orrery_add_optional_sources(render sky environment/live_probe.cpp environment/sky_light.cpp)

orrery_add_optional_sources(assets irradiance lighting/irradiance_file.cpp lighting/irradiance_grid.cpp)
orrery_add_optional_sources(render baked indirect/baked_light.cpp indirect/gpu_grid.cpp)
orrery_add_optional_sources(render as_baked indirect/light_as_baked.cpp)
orrery_add_optional_sources(render occlusion indirect/ambient_occlusion.cpp)
if(TARGET orrery_import)
    orrery_add_optional_sources(import lighting
        lighting/bake_lighting.cpp lighting/denoise.cpp lighting/light_sampler.cpp lighting/lighting_file.cpp
        lighting/lighting_import.cpp lighting/path_tracer.cpp lighting/probe_placement.cpp lighting/ray_scene.cpp)
endif()

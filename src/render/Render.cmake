# Included by src/CMakeLists.txt: the renderer's extensions, and what they share. A game links those that it calls for.

orrery_add_optional_sources(render particles effects/particle_pass.cpp effects/particles.cpp)
orrery_add_optional_sources(render baked indirect/baked_light.cpp indirect/gpu_grid.cpp)
orrery_add_optional_sources(render as_baked indirect/light_as_baked.cpp)
orrery_add_optional_sources(render occlusion indirect/ambient_occlusion.cpp)
orrery_add_optional_sources(render bloom effects/bloom.cpp)
orrery_add_optional_sources(render flares effects/flares.cpp)
orrery_add_optional_sources(render tone effects/tone_mappers.cpp)
orrery_add_optional_sources(render grading effects/color_grading.cpp)
orrery_add_optional_sources(render fog effects/height_fog.cpp)
orrery_add_optional_sources(render mask effects/model_mask.cpp)
orrery_add_optional_sources(render maxima effects/tile_maxima.cpp)
orrery_add_optional_sources(render focus effects/depth_of_field.cpp)
orrery_add_optional_sources(render motion effects/motion_blur.cpp effects/motion_history.cpp)
orrery_add_optional_sources(render decals effects/decal_list.cpp effects/decal_marks.cpp effects/decals.cpp)
orrery_add_optional_sources(render local_lights lights/light_tiles.cpp lights/local_lights.cpp)
orrery_add_optional_sources(render shadow_casters shadows/shadow_casters.cpp)
orrery_add_optional_sources(render sun_shadows shadows/cascades.cpp shadows/sun_shadows.cpp)
orrery_add_optional_sources(render shadow_atlas
    shadows/atlas_layout.cpp shadows/light_faces.cpp shadows/shadow_atlas.cpp)
orrery_add_optional_sources(render sky
    environment/cube_light.cpp environment/ggx_convolution.cpp environment/gpu_sky.cpp environment/live_probe.cpp
    environment/probe_capture.cpp environment/room_probes.cpp environment/sky_irradiance.cpp environment/sky_light.cpp)

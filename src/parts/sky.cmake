orrery_add_optional_sources(render sky
    environment/cube_light.cpp environment/ggx_convolution.cpp environment/gpu_sky.cpp environment/sky_irradiance.cpp
    environment/sky_light.cpp environment/live_probe.cpp environment/probe_capture.cpp environment/room_probes.cpp)
orrery_add_optional_sources(assets hdr
    images/atmosphere.cpp images/clouds.cpp images/float_image.cpp images/hdr_file.cpp images/hdr_sky.cpp
    images/packed_sky.cpp)
if(TARGET orrery_import)
    orrery_add_optional_sources(import hdr images/exr.cpp images/sky_packer.cpp)
    target_link_libraries(orrery_import PRIVATE OpenEXR::OpenEXR)
endif()

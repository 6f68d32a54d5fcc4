orrery_add_optional_sources(render sky environment/live_probe.cpp environment/sky_light.cpp)
orrery_add_optional_sources(assets hdr
    images/float_image.cpp images/hdr_file.cpp images/hdr_sky.cpp images/packed_sky.cpp)
if(TARGET orrery_import)
    orrery_add_optional_sources(import hdr images/exr.cpp images/sky_packer.cpp)
    target_link_libraries(orrery_import PRIVATE OpenEXR::OpenEXR)
endif()

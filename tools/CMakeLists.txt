find_path(VORBIS_INCLUDE_DIR vorbis/vorbisenc.h REQUIRED)
foreach(library vorbisenc vorbis ogg)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    list(APPEND vorbis_libraries "${${library}_LIBRARY}")
endforeach()

add_library(orrery_ogg_encoder STATIC ogg_encoder.cpp)
target_include_directories(orrery_ogg_encoder PUBLIC .)
target_include_directories(orrery_ogg_encoder SYSTEM PRIVATE "${VORBIS_INCLUDE_DIR}")
target_link_libraries(orrery_ogg_encoder PUBLIC Orrery::assets PRIVATE ${vorbis_libraries})

if(ORRERY_BUILD_GAMES)
    add_executable(orrery orrery.cpp sound_command.cpp view_command.cpp)
    target_link_libraries(orrery PRIVATE
        droid_runner_view mishungerstanding_view showroom_view tisado_view orrery_ogg_encoder)
endif()

if(ORRERY_BUILD_GAMES)
    target_sources(orrery PRIVATE new_command.cpp)
    orrery_embed(orrery orrery::templateFiles template *.*)
endif()

if(ORRERY_BUILD_TESTS) # so that it is compiled and linted with the rest
    add_library(orrery_template OBJECT template/rules.cpp template/test.cpp template/view.cpp)
    target_link_libraries(orrery_template PRIVATE Orrery::Orrery)
endif()

if(NOT ORRERY_BUILD_IMPORT)
    message(FATAL_ERROR "The orrery command and the tests need ORRERY_BUILD_IMPORT")
endif()

if(ORRERY_BUILD_GAMES)
    add_executable(orrery orrery.cpp sound_command.cpp view_command.cpp asset_commands.cpp inspect_command.cpp)
    target_link_libraries(orrery PRIVATE
        droid_runner_view mishungerstanding_view showroom_view tisado_view Orrery::import)
endif()

if(NOT ORRERY_BUILD_IMPORT)
    message(FATAL_ERROR "The orrery command and the tests need ORRERY_BUILD_IMPORT")
endif()

if(ORRERY_BUILD_GAMES)
    add_executable(orrery asset_commands.cpp inspect_command.cpp model_view.cpp new_command.cpp orrery.cpp
                   sound_command.cpp view_command.cpp)
    target_link_libraries(orrery PRIVATE
        droid_runner_view mishungerstanding_view showroom_view tisado_view Orrery::development
        nlohmann_json::nlohmann_json)
    orrery_desktop_program(orrery)
    orrery_embed(orrery orrery::templateFiles template *.*)
    orrery_embed(orrery orrery::onlineTemplateFiles online_template *.*)
    orrery_embed(orrery orrery::sumoFiles ../examples/sumo *.?pp)
    set_source_files_properties(orrery.cpp PROPERTIES COMPILE_DEFINITIONS
        "ORRERY_GAMES=\"${PROJECT_SOURCE_DIR}/games\";ORRERY_BUILD=\"${PROJECT_BINARY_DIR}\"")
endif()

if(ORRERY_BUILD_TESTS) # so that it is compiled and linted with the rest
    add_library(orrery_template OBJECT template/rules.cpp template/test.cpp template/view.cpp)
    target_link_libraries(orrery_template PRIVATE Orrery::Orrery)
endif()

orrery_add_rules(droid_runner_rules rules/descriptor.cpp rules/level.cpp rules/runner.cpp rules/solver.cpp)
target_include_directories(droid_runner_rules PUBLIC ..)
target_link_libraries(droid_runner_rules PRIVATE Orrery::assets) # to read Tiled's maps
orrery_embed(droid_runner_rules droid_runner::levelFiles assets/levels *.tmj)

add_art_program(droid-runner art/characters.cpp art/files.cpp art/props.cpp art/scenery.cpp art/textures.cpp)

if(NOT ORRERY_RULES_ONLY)
    add_library(droid_runner_view STATIC
        view/factory.cpp view/game.cpp view/guard_sounds.cpp view/hud.cpp view/presentation.cpp view/puppet.cpp
        view/things.cpp)
    target_link_libraries(droid_runner_view PUBLIC droid_runner_rules Orrery::Orrery)
    orrery_embed(droid_runner_view droid_runner::assetFiles assets *.glb glow.png *.recipe *.sounds *.ogg)
endif()

if(ORRERY_BUILD_TESTS)
    orrery_add_tests(test-droid-runner SOURCES tests/levels_test.cpp tests/random_play_test.cpp tests/rules_test.cpp
                     LIBRARIES droid_runner_rules Orrery::assets)
endif()

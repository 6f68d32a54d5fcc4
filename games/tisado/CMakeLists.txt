orrery_add_rules(tisado_rules rules/autopilot.cpp rules/patterns.cpp rules/pipe.cpp rules/ride.cpp rules/robot.cpp)
target_include_directories(tisado_rules PUBLIC ..)

add_art_program(tisado art/files.cpp art/robot.cpp art/space.cpp art/things.cpp)

if(NOT ORRERY_RULES_ONLY)
    add_library(tisado_view STATIC
        view/course.cpp view/feel.cpp view/game.cpp view/hud.cpp view/presentation.cpp view/puppet.cpp view/space.cpp)
    target_link_libraries(tisado_view PUBLIC tisado_rules Orrery::Orrery)
    orrery_embed(tisado_view tisado::assetFiles assets *.glb *.glsl *.png *.recipe *.sounds *.ogg)
endif()

if(ORRERY_BUILD_TESTS)
    orrery_add_tests(test-tisado SOURCES tests/pipe_test.cpp tests/random_play_test.cpp tests/rules_test.cpp tests/search.cpp
                     LIBRARIES tisado_rules orrery_test_allocations)
endif()

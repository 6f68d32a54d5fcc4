orrery_add_rules(mishungerstanding_rules
    rules/autopilot.cpp rules/field.cpp rules/flight.cpp rules/levels.cpp rules/lookout.cpp rules/rocks.cpp)
target_include_directories(mishungerstanding_rules PUBLIC ..)
target_link_libraries(mishungerstanding_rules PUBLIC Orrery::assets) # to shape the asteroids
orrery_embed(mishungerstanding_rules mishungerstanding::levelFiles assets levels.ini)

add_art_program(mishungerstanding art/files.cpp art/ship.cpp)

if(NOT ORRERY_RULES_ONLY)
    add_library(mishungerstanding_view STATIC
        view/feel.cpp view/game.cpp view/hud.cpp view/markers.cpp view/presentation.cpp view/ship.cpp view/space.cpp
        view/wreckage.cpp)
    target_link_libraries(mishungerstanding_view PUBLIC mishungerstanding_rules Orrery::Orrery)
    orrery_embed(mishungerstanding_view mishungerstanding::assetFiles assets *.glb *.glsl *.png *.recipe *.sounds *.ogg)
endif()

if(ORRERY_BUILD_TESTS)
    orrery_add_tests(test-mishungerstanding SOURCES tests/levels_test.cpp tests/random_play_test.cpp tests/rules_test.cpp
                     LIBRARIES mishungerstanding_rules)
endif()

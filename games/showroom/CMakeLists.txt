orrery_add_rules(showroom_rules rules/drive.cpp)
target_include_directories(showroom_rules PUBLIC ..)

add_art_program(showroom art/car.cpp art/files.cpp art/plaza.cpp art/statues.cpp)

if(NOT ORRERY_RULES_ONLY)
    add_library(showroom_view STATIC view/game.cpp view/hud.cpp view/scenery.cpp)
    target_link_libraries(showroom_view PUBLIC showroom_rules Orrery::Orrery)
    orrery_embed(showroom_view showroom::assetFiles assets *.glb *.recipe *.sounds *.ogg)
endif()

if(ORRERY_BUILD_TESTS)
    orrery_add_tests(test-showroom SOURCES tests/drive_test.cpp tests/random_play_test.cpp LIBRARIES showroom_rules)
endif()

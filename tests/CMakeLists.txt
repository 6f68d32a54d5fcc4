find_package(GTest REQUIRED)

add_library(orrery_test_support STATIC support/checks.cpp support/hearing.cpp support/process.cpp)
target_include_directories(orrery_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(orrery_test_support PUBLIC Orrery::core GTest::gtest_main)
target_compile_definitions(orrery_test_support PUBLIC
    "ORRERY_SOURCE=\"${PROJECT_SOURCE_DIR}\"" "ORRERY_BIN=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
# Tests are mostly macros, which are slow to optimise and gain nothing by it: -Og takes half the time of -O1. At that
# level GCC knows too little of the flow to tell what is initialised.
target_compile_options(orrery_test_support PUBLIC
    $<$<NOT:$<CONFIG:Debug>>:-Og> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

add_library(orrery_test_allocations OBJECT support/allocations.cpp)
target_link_options(orrery_test_allocations INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# orrery_add_tests(<program> SOURCES <file>... LIBRARIES <target>...)
function(orrery_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${program} ${arg_SOURCES})
    target_link_libraries(${program} PRIVATE orrery_test_support ${arg_LIBRARIES})
    include(GoogleTest) # here, since it sets a variable that the calling folder must see
    # Mesa is held to OpenGL ES 3.0, so that nothing newer is used by accident.
    gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES LABELS ${program} ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)
endfunction()

orrery_add_tests(test-rules-layers
    SOURCES core/data_test.cpp core/ini_test.cpp core/math_test.cpp core/spline_test.cpp core/workers_test.cpp
            world/motion_test.cpp world/parallel_test.cpp world/world_test.cpp
            sim/replay_test.cpp sim/simulation_test.cpp assets/media_test.cpp assets/model_test.cpp
            assets/font_test.cpp assets/samples_test.cpp assets/synth_test.cpp assets/tile_map_test.cpp
            assets/glyph_test.cpp
            assets/limits_test.cpp assets/locale_test.cpp assets/encodings_test.cpp sim/stored_level_test.cpp
            core/fields_test.cpp core/stored_data_test.cpp sim/hash_format_test.cpp sim/seats_test.cpp sim/snapshot_test.cpp sim/sync_test_test.cpp
    LIBRARIES Orrery::sim Orrery::assets orrery_test_allocations nlohmann_json::nlohmann_json)

# Bullet, built with doubles, is a second opinion on depths.
find_path(BULLET_INCLUDE_DIR btBulletCollisionCommon.h PATH_SUFFIXES bullet REQUIRED)
find_library(BULLET_COLLISION_DOUBLE BulletCollision-float64 REQUIRED)
find_library(BULLET_MATH_DOUBLE LinearMath-float64 REQUIRED)
orrery_add_tests(test-collision
    SOURCES collision/broad_phase_test.cpp collision/bullet_test.cpp collision/composite_test.cpp
            collision/contact_test.cpp collision/shapes_test.cpp collision/sweep_test.cpp sim/collisions_test.cpp
            sim/growth_test.cpp sim/mover_test.cpp
    LIBRARIES orrery_collision_scenes orrery_test_allocations ${BULLET_COLLISION_DOUBLE} ${BULLET_MATH_DOUBLE})
target_include_directories(test-collision SYSTEM PRIVATE "${BULLET_INCLUDE_DIR}")

add_subdirectory(animation)
add_subdirectory(physics)
add_subdirectory(vehicles)
add_subdirectory(soft)
add_subdirectory(destruction)
add_subdirectory(ragdolls)
add_subdirectory(net)
add_subdirectory(matches)
add_subdirectory(sockets)
add_subdirectory(fuzz)

if(ORRERY_RULES_ONLY)
    return()
endif()

add_library(orrery_test_platform STATIC support/scripted_platform.cpp)
target_link_libraries(orrery_test_platform PUBLIC orrery_test_support Orrery::Orrery)

add_library(orrery_test_studio STATIC render/studio.cpp)
target_link_libraries(orrery_test_studio PUBLIC orrery_test_support Orrery::render Orrery::platform)

orrery_add_tests(test-render
    SOURCES render/animation_test.cpp render/canvas_test.cpp render/effects_test.cpp render/lighting_test.cpp
            render/material_test.cpp render/reflection_test.cpp render/scene_test.cpp
            render/collector_test.cpp render/culling_test.cpp render/map_test.cpp
            render/opacity_test.cpp render/shader_test.cpp render/views_test.cpp render/crowd_test.cpp
    LIBRARIES orrery_test_studio orrery_test_platform orrery_test_allocations)
foreach(part materials gltf meshes environment shadows indirect effects textures)
    add_subdirectory(${part})
endforeach()

add_subdirectory(import)
add_subdirectory(baking)
add_subdirectory(seats)
add_subdirectory(rooms)
add_subdirectory(lobby)

orrery_add_tests(test-sound-device SOURCES audio/device_test.cpp LIBRARIES Orrery::audio Orrery::import)

orrery_add_tests(test-app-layers
    SOURCES audio/audio_test.cpp platform/sdl_test.cpp
            app/app_test.cpp app/bindings_test.cpp app/keys_test.cpp app/clock_test.cpp app/saves_test.cpp app/screens_test.cpp
            app/crash_test.cpp app/phone_test.cpp app/playtest_test.cpp app/settings_test.cpp ui/ui_test.cpp
            app/keeping_test.cpp app/protocol_test.cpp app/result_test.cpp development/inspector_test.cpp development/reload_test.cpp
            app/continue_test.cpp app/kill_test.cpp app/slots_test.cpp
    LIBRARIES Orrery::development Orrery::testing orrery_test_platform orrery_test_allocations SDL2::SDL2)
add_dependencies(test-app-layers orrery-pack)

if(ORRERY_BUILD_GAMES)
    find_package(X11 REQUIRED) # to close a window as a window manager does
    orrery_add_tests(test-programs
        SOURCES programs/allocation_test.cpp programs/commands_test.cpp programs/sound_test.cpp programs/window_test.cpp
                programs/hud_test.cpp
                programs/mishungerstanding_view_test.cpp programs/mishungerstanding_window_test.cpp
                programs/saving_test.cpp programs/x11_test.cpp programs/view_test.cpp
                programs/new_test.cpp programs/phone_test.cpp programs/random_screens_test.cpp programs/tisado_view_test.cpp cmake/checks_test.cpp
        LIBRARIES orrery_test_studio orrery_test_platform orrery_test_allocations droid_runner_view mishungerstanding_view showroom_view
                  tisado_view X11::X11)
    if(ORRERY_BUILD_SERVER)
        target_sources(test-programs PRIVATE programs/online_test.cpp)
        target_link_libraries(test-programs PRIVATE orrery_test_server)
    endif()
    add_executable(list-inputs browser/list_inputs.cpp)
    target_link_libraries(list-inputs PRIVATE Orrery::sim nlohmann_json::nlohmann_json)
    orrery_add_game(one-file VIEW cmake/one_file_game.cpp)
    add_dependencies(test-programs one-file)
    # To make and read Mach-O objects. The tests that need them are skipped where they are not installed.
    find_program(ORRERY_CLANG NAMES clang++-19 clang++)
    find_program(ORRERY_LLVM_NM NAMES llvm-nm-19 llvm-nm)
    find_program(ORRERY_LLVM_DWARFDUMP NAMES llvm-dwarfdump-19 llvm-dwarfdump)
    add_dependencies(test-programs orrery verify-replays examples)
    set_source_files_properties(cmake/checks_test.cpp programs/new_test.cpp PROPERTIES COMPILE_DEFINITIONS
        "ORRERY_CMAKE=\"${CMAKE_COMMAND}\";ORRERY_COMPILER=\"${CMAKE_CXX_COMPILER}\"")
    foreach(tool ORRERY_CLANG ORRERY_LLVM_NM ORRERY_LLVM_DWARFDUMP)
        set_property(SOURCE cmake/checks_test.cpp APPEND PROPERTY COMPILE_DEFINITIONS "${tool}=\"${${tool}}\"")
    endforeach()
endif()

if(ORRERY_BUILD_GAMES AND ORRERY_BUILD_SERVER)
    add_subdirectory(android)
endif()

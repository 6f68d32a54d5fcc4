add_executable(orrery-bench main.cpp timing.cpp physics/physics.cpp physics/scenes.cpp physics/with_orrery.cpp)
target_sources(orrery-bench PRIVATE physics/ragdolls.cpp ../tests/scenes/dummies.cpp)
target_link_libraries(orrery-bench PRIVATE Orrery::physics fmt::fmt-header-only nlohmann_json::nlohmann_json)

# A peer that is not installed is left out, and reported as skipped.
find_package(Bullet QUIET MODULE)
if(BULLET_FOUND)
    target_sources(orrery-bench PRIVATE physics/bullet_ragdolls.cpp physics/with_bullet.cpp)
    target_include_directories(orrery-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(orrery-bench PRIVATE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_BULLET)
endif()

target_sources(orrery-bench PRIVATE vehicles/vehicles.cpp)
if(BULLET_FOUND)
    target_sources(orrery-bench PRIVATE vehicles/with_bullet.cpp)
endif()

if(ORRERY_RULES_ONLY)
    target_compile_definitions(orrery-bench PRIVATE ORRERY_PHYSICS_BENCHMARK_ONLY)
    return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

target_sources(orrery-bench PRIVATE
    asteroids.cpp child.cpp games.cpp growth.cpp verify.cpp broadphase/broadphase.cpp
    broadphase/scenes.cpp broadphase/with_floor.cpp entities/entities.cpp entities/with_floor.cpp entities/with_orrery.cpp
    startup/startup.cpp swarm/desktop_gl.cpp swarm/swarm.cpp swarm/with_floor.cpp swarm/with_orrery.cpp)
target_sources(orrery-bench PRIVATE characters.cpp lods.cpp posing.cpp shadows.cpp)
target_link_libraries(orrery-bench PRIVATE physics_rules) # for its mannequin
target_sources(orrery-bench PRIVATE destruction/destruction.cpp)
target_include_directories(orrery-bench PRIVATE ../tests)
target_link_libraries(orrery-bench PRIVATE Orrery::Orrery mishungerstanding_rules tisado_rules OpenGL::OpenGL OpenGL::EGL)

add_executable(bench-bare-sdl startup/bare_sdl.cpp)
target_link_libraries(bench-bare-sdl PRIVATE SDL2::SDL2 OpenGL::OpenGL)
add_library(bench-first-frame MODULE startup/first_frame.cpp)
target_link_libraries(bench-first-frame PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
add_dependencies(orrery-bench bench-bare-sdl bench-first-frame example-cubes orrery)
set_source_files_properties(games.cpp startup/startup.cpp PROPERTIES COMPILE_DEFINITIONS
    "ORRERY_BIN=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\";ORRERY_FIRST_FRAME=\"$<TARGET_FILE:bench-first-frame>\"")

find_package(OpenSceneGraph QUIET COMPONENTS osgViewer)
if(OPENSCENEGRAPH_FOUND)
    target_sources(orrery-bench PRIVATE swarm/with_osg.cpp)
    target_link_libraries(orrery-bench PRIVATE ${OPENSCENEGRAPH_LIBRARIES})
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_OSG)
endif()

find_path(OGRE_INCLUDE_DIR OgreRoot.h PATH_SUFFIXES OGRE)
find_library(OGRE_LIBRARY OgreMain)
find_file(OGRE_RENDER_SYSTEM RenderSystem_GL3Plus.so PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE}/OGRE lib/OGRE)
if(OGRE_INCLUDE_DIR AND OGRE_LIBRARY AND OGRE_RENDER_SYSTEM)
    target_sources(orrery-bench PRIVATE swarm/with_ogre.cpp)
    target_link_libraries(orrery-bench PRIVATE ${OGRE_LIBRARY})
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_OGRE "ORRERY_OGRE_PLUGIN=\"${OGRE_RENDER_SYSTEM}\"")
    target_include_directories(orrery-bench SYSTEM PRIVATE "${OGRE_INCLUDE_DIR}")
endif()

# Debian has no EnTT, so ./run installs it in the user's cache.
find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp
          PATHS "$ENV{XDG_CACHE_HOME}" "$ENV{HOME}/.cache" PATH_SUFFIXES orrery/entt-3.16.0/include)
if(ENTT_INCLUDE_DIR)
    target_sources(orrery-bench PRIVATE entities/with_entt.cpp)
    target_include_directories(orrery-bench SYSTEM PRIVATE "${ENTT_INCLUDE_DIR}")
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_ENTT)
endif()

if(BULLET_FOUND)
    target_sources(orrery-bench PRIVATE broadphase/with_bullet.cpp)
endif()

target_sources(orrery-bench PRIVATE cloth/cloth.cpp)
if(BULLET_FOUND AND BULLET_SOFTBODY_LIBRARY)
    target_sources(orrery-bench PRIVATE cloth/with_bullet.cpp)
    target_link_libraries(orrery-bench PRIVATE ${BULLET_SOFTBODY_LIBRARY})
    set_source_files_properties(cloth/cloth.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_HAS_BULLET_SOFT_BODY)
endif()

find_package(fcl QUIET)
if(fcl_FOUND)
    target_sources(orrery-bench PRIVATE broadphase/with_fcl.cpp)
    target_link_libraries(orrery-bench PRIVATE fcl)
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_FCL)
endif()

if(ORRERY_BUILD_SERVER)
    add_executable(orrery-bench-scores scores.cpp)
    target_link_libraries(orrery-bench-scores PRIVATE orrery_test_server Orrery::score_server)

    add_executable(orrery-bench-rooms rooms/crowd.cpp rooms/floor.cpp rooms/main.cpp rooms/scenes.cpp)
    target_link_libraries(orrery-bench-rooms PRIVATE orrery_test_server Orrery::sockets Orrery::physics fmt::fmt-header-only)
    # The floor compiles sumo's rules, so it is optimised as the server is, and not as tests are.
    set_source_files_properties(rooms/floor.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
    _orrery_keep_rounding(orrery-bench-rooms)
    add_dependencies(orrery-bench-rooms sumo-server)
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(orrery-bench
    asteroids.cpp main.cpp timing.cpp verify.cpp broadphase/broadphase.cpp broadphase/scenes.cpp
    broadphase/with_floor.cpp swarm/desktop_gl.cpp swarm/swarm.cpp swarm/with_floor.cpp swarm/with_orrery.cpp)
target_link_libraries(orrery-bench PRIVATE
    Orrery::Orrery mishungerstanding_rules tisado_rules fmt::fmt-header-only OpenGL::OpenGL OpenGL::EGL)

# A peer that is not installed is left out, and reported as skipped.
find_package(OpenSceneGraph QUIET COMPONENTS osgViewer)
if(OPENSCENEGRAPH_FOUND)
    target_sources(orrery-bench PRIVATE swarm/with_osg.cpp)
    target_link_libraries(orrery-bench PRIVATE ${OPENSCENEGRAPH_LIBRARIES})
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_OSG)
endif()

find_package(Bullet QUIET MODULE)
if(BULLET_FOUND)
    target_sources(orrery-bench PRIVATE broadphase/with_bullet.cpp)
    target_include_directories(orrery-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(orrery-bench PRIVATE ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_BULLET)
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
endif()

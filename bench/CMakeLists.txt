find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(orrery-bench
    main.cpp timing.cpp swarm/desktop_gl.cpp swarm/swarm.cpp swarm/with_floor.cpp swarm/with_orrery.cpp)
target_link_libraries(orrery-bench PRIVATE Orrery::Orrery fmt::fmt-header-only OpenGL::OpenGL OpenGL::EGL)

# A peer that is not installed is left out, and reported as skipped.
find_package(OpenSceneGraph QUIET COMPONENTS osgViewer)
if(OPENSCENEGRAPH_FOUND)
    target_sources(orrery-bench PRIVATE swarm/with_osg.cpp)
    target_link_libraries(orrery-bench PRIVATE ${OPENSCENEGRAPH_LIBRARIES})
    target_compile_definitions(orrery-bench PRIVATE ORRERY_HAS_OSG)
endif()

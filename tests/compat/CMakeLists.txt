add_subdirectory(1.0/game)

if(ORRERY_BUILD_SERVER)
    orrery_add_tests(test-compat SOURCES stored_test.cpp LIBRARIES orrery_test_server Orrery::Orrery)
    add_dependencies(test-compat orrery)
endif()

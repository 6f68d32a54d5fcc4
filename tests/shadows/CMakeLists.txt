orrery_add_tests(test-shadows
    SOURCES cache_test.cpp layout_test.cpp light_shadows_test.cpp sun_shadows_test.cpp
    LIBRARIES orrery_test_studio orrery_test_allocations)

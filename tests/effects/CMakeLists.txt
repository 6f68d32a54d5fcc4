orrery_add_tests(test-effects
    SOURCES blur_test.cpp color_table_test.cpp decal_test.cpp fog_test.cpp steady_test.cpp tone_test.cpp
    LIBRARIES orrery_test_platform orrery_test_studio orrery_test_allocations)

orrery_add_tests(test-effects
    SOURCES color_table_test.cpp fog_test.cpp tone_test.cpp
    LIBRARIES orrery_test_studio orrery_test_allocations)

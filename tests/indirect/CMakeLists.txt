orrery_add_tests(test-indirect
    SOURCES baked_light_test.cpp baker_test.cpp lighting_file_test.cpp occlusion_test.cpp
    LIBRARIES orrery_test_studio orrery_test_allocations Orrery::import)

orrery_add_tests(test-materials
    SOURCES energy_test.cpp glass_test.cpp khronos_test.cpp layers_test.cpp maps_test.cpp
    LIBRARIES orrery_test_studio)

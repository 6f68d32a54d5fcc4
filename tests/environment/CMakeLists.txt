orrery_add_tests(test-environment
    SOURCES files_test.cpp probe_test.cpp sky_test.cpp
    LIBRARIES orrery_test_studio orrery_test_allocations Orrery::import OpenEXR::OpenEXR)

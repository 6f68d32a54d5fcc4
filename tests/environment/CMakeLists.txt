orrery_add_tests(test-environment SOURCES files_test.cpp LIBRARIES orrery_test_support Orrery::import OpenEXR::OpenEXR)

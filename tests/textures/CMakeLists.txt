orrery_add_tests(test-textures
    SOURCES choice_test.cpp devices_test.cpp drawing_test.cpp driver.cpp formats_test.cpp mipmaps_test.cpp
            samples_test.cpp
    LIBRARIES orrery_test_studio)

find_package(ZLIB REQUIRED)
orrery_add_tests(test-import
    SOURCES maps_test.cpp media_test.cpp models_test.cpp pack_test.cpp
    LIBRARIES Orrery::import orrery_test_allocations orrery_found::sndfile orrery_found::zstd ZLIB::ZLIB)
add_dependencies(test-import orrery-pack)

if(ORRERY_BUILD_GAMES)
    target_sources(test-import PRIVATE inspect_test.cpp)
    target_link_libraries(test-import PRIVATE nlohmann_json::nlohmann_json)
    add_dependencies(test-import orrery)
endif()

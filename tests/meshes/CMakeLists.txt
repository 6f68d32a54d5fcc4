orrery_add_tests(test-meshes
    SOURCES attribute_test.cpp compression_test.cpp lod_drawing_test.cpp lod_test.cpp topology_test.cpp
    LIBRARIES orrery_test_studio orrery_test_allocations Orrery::import nlohmann_json::nlohmann_json
              meshoptimizer::meshoptimizer orrery_found::draco)

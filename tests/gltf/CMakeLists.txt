orrery_add_tests(test-gltf
    SOURCES instance_test.cpp material_test.cpp
    LIBRARIES Orrery::import nlohmann_json::nlohmann_json)

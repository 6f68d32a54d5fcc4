orrery_add_tests(test-gltf
    SOURCES extension_test.cpp instance_test.cpp material_test.cpp mutation_test.cpp other_formats_test.cpp
    LIBRARIES Orrery::import nlohmann_json::nlohmann_json orrery_found::webp)
target_compile_definitions(test-gltf PRIVATE ORRERY_GLTF_PAGE="${PROJECT_SOURCE_DIR}/docs/gltf.md")

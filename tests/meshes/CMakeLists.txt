orrery_add_tests(test-meshes
    SOURCES attribute_test.cpp compression_test.cpp lod_drawing_test.cpp lod_test.cpp topology_test.cpp
    LIBRARIES orrery_test_studio orrery_test_allocations Orrery::import nlohmann_json::nlohmann_json
              meshoptimizer::meshoptimizer orrery_found::draco)

# Only other builds link it. This has it compiled and linted with the rest.
add_library(orrery_no_simplifier OBJECT "${PROJECT_SOURCE_DIR}/src/assets/lods/no_simplifier.cpp")
target_link_libraries(orrery_no_simplifier PRIVATE Orrery::assets)

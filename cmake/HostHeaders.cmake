# For a cross build, the libraries that are only headers are the host's own. They are seen through a folder of links,
# since the host's include folder also has its C library.

set(links "${PROJECT_BINARY_DIR}/host-headers")
file(MAKE_DIRECTORY "${links}")
foreach(header glm/glm.hpp tl/expected.hpp boost/pfr.hpp fmt/format.h nlohmann/json.hpp xsimd/xsimd.hpp
               stb/stb_image.h tiny_gltf.h utf8/unchecked.h)
    string(REGEX REPLACE "/.*" "" name "${header}")
    find_path(ORRERY_HOST_${name} "${header}" PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK "${ORRERY_HOST_${name}}/${name}" "${links}/${name}" SYMBOLIC)
endforeach()

orrery_import_headers("${links}" glm::glm tl::expected Boost::headers fmt::fmt-header-only nlohmann_json::nlohmann_json)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
set(STB_INCLUDE_DIR "${links}/stb")
set(TINYGLTF_INCLUDE_DIR "${links}")
set(UTFCPP_INCLUDE_DIR "${links}")
set(XSIMD_INCLUDE_DIR "${links}")

# scripts/emscripten.sh puts Debian's source package there.
find_path(ORRERY_SIMPLIFIER_SOURCE simplifier.cpp NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          PATHS "$ENV{XDG_CACHE_HOME}/orrery/meshoptimizer/src" "$ENV{HOME}/.cache/orrery/meshoptimizer/src"
          DOC "The folder src of meshoptimizer, for levels of detail that a game generates")

if(EMSCRIPTEN)
    add_library(OpenAL::OpenAL INTERFACE IMPORTED GLOBAL)
    target_link_libraries(OpenAL::OpenAL INTERFACE -lopenal)
endif()

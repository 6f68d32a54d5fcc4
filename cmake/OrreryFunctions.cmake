# The functions that a game's own CMakeLists.txt uses.

# orrery_check_exactness(<static library>)
#
# Fails the library's build if it calls something whose result differs between machines or between runs.
function(orrery_check_exactness target)
    add_custom_command(
        TARGET ${target} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:${target}>" -P
                "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckExactness.cmake"
        VERBATIM)
endfunction()

# orrery_add_rules(<target> <source>...)
#
# Adds a game's rules: a checked static library that links nothing which draws or makes sound.
function(orrery_add_rules target)
    add_library(${target} STATIC ${ARGN})
    target_link_libraries(${target} PUBLIC Orrery::sim)
    orrery_check_exactness(${target})
endfunction()

# orrery_embed(<target> <function> <folder> <pattern>...)
#
# Builds the files in <folder> and below whose names match a pattern into <target>. Declare
# `orrery::EmbeddedFiles <function>();` to get them. The function's name may include namespaces.
#
# For the web, music is left out: see ASSETS in `orrery_add_page`.
function(orrery_embed target function folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    string(MAKE_C_IDENTIFIER "${function}" stem)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${stem}.cpp")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
    add_custom_command(
        OUTPUT "${source}"
        COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFOLDER=${folder}" "-DFILES=${files}" "-DOUTPUT=${source}"
                "-DLATE=$<$<BOOL:${EMSCRIPTEN}>:(^|/)music/.*[.]ogg$>" -P "${script}"
        DEPENDS ${files} "${script}"
        COMMENT "Embedding files for ${function}"
        VERBATIM)
    target_sources(${target} PRIVATE "${source}")
endfunction()

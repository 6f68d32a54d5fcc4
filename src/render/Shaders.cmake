# Embeds the engine's shaders without their comments and indentation, which would add over 3 KB to each download on the
# web. Every target gets the same text, so that the tests compile what browsers do.
#
# Those in shaders/ itself are `shaderFiles()`. Each folder in it is an extension's, and has a function of its own, such
# as `decalShaderFiles()` for shaders/decal/, so that a game which does not use the extension links none of them.
block()
    set(folder "${CMAKE_CURRENT_LIST_DIR}/shaders")
    set(stripped "${CMAKE_CURRENT_BINARY_DIR}/shaders")
    file(GLOB_RECURSE names RELATIVE "${folder}" CONFIGURE_DEPENDS "${folder}/*.glsl")
    set(functions "")
    foreach(name IN LISTS names)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
        file(READ "${folder}/${name}" text)
        string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
        string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
        file(CONFIGURE OUTPUT "${stripped}/${name}" CONTENT "@text@" @ONLY)
        set(function shaderFiles)
        if(name MATCHES "^([a-z]+)/")
            set(function ${CMAKE_MATCH_1}ShaderFiles)
        endif()
        list(APPEND functions ${function})
        list(APPEND ${function} "${name}")
    endforeach()
    list(REMOVE_DUPLICATES functions)
    foreach(function IN LISTS functions)
        orrery_embed(orrery_render orrery::${function} "${stripped}" ${${function}})
    endforeach()
endblock()

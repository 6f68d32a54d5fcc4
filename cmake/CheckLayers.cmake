# cmake -DMODULE=<name> -DALLOWED=<modules> -DFILES=<files> -P CheckLayers.cmake
cmake_minimum_required(VERSION 3.25)

# The one module that may include each system API.
set(headers "GLES|GL/" "AL/|al[a-z]*\\.h" "SDL|EGL/|curl/")
set(owners render audio platform)

foreach(file IN LISTS FILES)
    file(STRINGS "${file}" includes REGEX "^ *# *include")
    foreach(line IN LISTS includes)
        if(line MATCHES "\"(\\.\\./[^\"]+)\"")
            cmake_path(GET file PARENT_PATH folder)
            cmake_path(SET included NORMALIZE "${folder}/${CMAKE_MATCH_1}")
            if(included MATCHES "/src/${MODULE}/" AND EXISTS "${included}")
                continue() # from one folder of the module to another
            endif()
        endif()
        if(line MATCHES "[<\"](orrery|\\.\\.)/([a-z]+)")
            if(NOT CMAKE_MATCH_2 IN_LIST ALLOWED)
                message(SEND_ERROR "${file}: ${MODULE} may not use ${CMAKE_MATCH_2}: ${line}")
            endif()
        endif()
        foreach(header owner IN ZIP_LISTS headers owners)
            if(line MATCHES "[<\"](${header})" AND NOT MODULE STREQUAL owner)
                message(SEND_ERROR "${file}: only ${owner} may have ${line}")
            endif()
        endforeach()
    endforeach()
endforeach()

# orrery_compile_in_batches(<folder>...)
#
# Compiles the sources of every target in those folders, and below them, eight at a time. Parsing headers is over half
# of a file's time, so that halves a first build. Two files of one target must then not give a private thing the same name.
#
# A file stays alone if it is generated, has options of its own, or defines a macro, as one does to configure a library.
function(orrery_compile_in_batches)
    foreach(folder IN LISTS ARGN)
        get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
        foreach(target IN LISTS targets)
            _orrery_batch(${target} "${folder}")
        endforeach()
        get_directory_property(below DIRECTORY "${folder}" SUBDIRECTORIES)
        orrery_compile_in_batches(${below})
    endforeach()
endfunction()

function(_orrery_batch target folder)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[a-z][a-z0-9_/]*[.]cpp$")
    list(SORT sources)
    list(LENGTH sources count)
    if(count LESS 2)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes an included source for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    set(joined 0)
    foreach(source IN LISTS sources)
        file(STRINGS "${folder}/${source}" macros REGEX "^#define" LIMIT_COUNT 1)
        if(NOT macros)
            math(EXPR batch "${joined} / 8 + 1")
            math(EXPR joined "${joined} + 1")
            set_source_files_properties("${folder}/${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${batch})
        endif()
    endforeach()
endfunction()

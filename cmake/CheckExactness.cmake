# cmake -DNM=<nm> -DLIBRARY=<file> -P CheckExactness.cmake
#
# Reads the symbols that a library needs from outside. sqrt, fmod, floor, round and their like are allowed: IEEE 754
# fixes their results.
cmake_minimum_required(VERSION 3.25)

set(inexact "a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma|[jy][01n]")
set(kinds
    "^_*c?(${inexact})[fl]?(_finite|_stret)?$"
    "^_?(s?rand(om)?(_r)?|[delmnjs]rand48|arc4random.*|getrandom|getentropy)$|random_device"
    "^_*(time(64)?|clock|clock_gettime(64)?|gettimeofday(64)?|timespec_get|mach_absolute_time)$|_clock::now"
    "std::_Hash_bytes")
set(advice
    "differs between machines: use orrery::exact"
    "is not part of the simulation: use orrery::Random"
    "reads a clock: count ticks"
    "is std::hash, which differs between machines: use orrery::Id or orrery::hashOf")

execute_process(COMMAND "${NM}" --undefined-only --demangle "${LIBRARY}" OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[][;]" "" listing "${listing}") # these mean something in a CMake list
string(REPLACE "\n" ";" lines "${listing}")

set(object "${LIBRARY}")
set(faults "")
foreach(line IN LISTS lines)
    if(line MATCHES "^ +[Uw] (.*)$")
        set(symbol "${CMAKE_MATCH_1}")
        foreach(kind remedy IN ZIP_LISTS kinds advice)
            if(symbol MATCHES "${kind}")
                string(APPEND faults "  ${object} calls ${symbol}, which ${remedy}\n")
            endif()
        endforeach()
    elseif(line MATCHES "^(.*):$")
        set(object "${CMAKE_MATCH_1}")
    endif()
endforeach()

if(faults)
    file(REMOVE "${LIBRARY}") # or the next build would take it for done
    message(FATAL_ERROR "These rules would not replay the same everywhere:\n${faults}")
endif()

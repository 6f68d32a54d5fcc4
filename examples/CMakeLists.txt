foreach(example cubes planets playground targets)
    add_executable(example-${example} ${example}.cpp)
    target_link_libraries(example-${example} PRIVATE Orrery::Orrery)
endforeach()

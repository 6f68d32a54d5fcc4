add_executable(orrery orrery.cpp)
target_link_libraries(orrery PRIVATE droid_runner_view)

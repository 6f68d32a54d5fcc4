# SDL's activity loads a library of this name.
add_library(main SHARED main.cpp)
target_link_libraries(main PRIVATE droid_runner_view mishungerstanding_view showroom_view tisado_view)

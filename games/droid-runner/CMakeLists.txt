orrery_add_rules(droid_runner_rules rules/descriptor.cpp rules/level.cpp rules/runner.cpp rules/solver.cpp)
target_include_directories(droid_runner_rules PUBLIC ..)
target_link_libraries(droid_runner_rules PRIVATE Orrery::assets) # to read Tiled's maps
orrery_embed(droid_runner_rules droid_runner::levelFiles assets/levels *.tmj)

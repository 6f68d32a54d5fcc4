orrery_add_game(memory
    TITLE "Memory"
    RULES rules.cpp
    VIEW view.cpp
    TESTS test.cpp
    ASSETS assets)

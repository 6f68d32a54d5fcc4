orrery_add_game(compat-1.0
    TITLE "Courier"
    ABOUT "A game that was written against Orrery 1.0."
    RULES rules.cpp
    VIEW view.cpp
    TESTS game_test.cpp library_test.cpp
    ASSETS assets
    LEVELS levels)

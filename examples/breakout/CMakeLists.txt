orrery_add_game(breakout TITLE Breakout VIEW breakout.cpp)

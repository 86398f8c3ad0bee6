// Exact play when few layouts are left: a search over the sets of layouts that the player cannot tell apart.
#pragma once

#include "extras/mines/layouts.h"

typedef struct Endgame Endgame;

typedef struct {
    int cell;
    double win_chance;
} EndgamePlan;

Endgame *endgame_create(void);
void endgame_destroy(Endgame *endgame);

// Finds the guess that most often leads to clearing all the cells, none of which may be safe in every layout.
// False if it looks at more than `budget` layouts on the way, or if nothing is left to guess.
bool endgame_solve(Endgame *endgame, const Shape *shape, const Layouts *layouts, int64_t budget,
                   EndgamePlan *plan);

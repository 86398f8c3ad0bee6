// The rules, read literally on a plain grid. It shares no table or short cut with the engine.
#pragma once

#include "engine/board.h"

typedef struct {
    Rule rule;
    int width, height;
    Colour at[MAX_SIDE][MAX_SIDE];
} Grid;

Grid grid_of(const Board *board);

// For a stone of `colour` on the empty point x,y.
bool grid_wins(const Grid *grid, int x, int y, Colour colour);
bool grid_is_foul(Grid *grid, int x, int y);

// Whether `side`, to move, can force a win in at most `plies`, by trying every move.
bool grid_forces_win(Grid *grid, Colour side, int plies);

// Whether `side`, to move, loses in at most `plies` whatever it plays.
bool grid_is_lost(Grid *grid, Colour side, int plies);

// Whether `side`, to move, wins by a series of fours.
bool grid_has_vcf(Grid *grid, Colour side);

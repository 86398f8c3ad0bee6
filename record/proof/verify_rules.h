// The rules, read literally on a plain grid: all that the check of a proof trusts.
#pragma once

#include "engine/points.h"

#include <stdint.h>

typedef struct {
    Rule rule;
    uint8_t at[POINT_COUNT]; // Colours, with walls around the board
} Grid;

void grid_clear(Grid *grid, Rule rule, int width, int height);

// The first point, going from `point` by `step`, that does not hold `colour`.
static inline Point grid_row_end(const Grid *grid, Point point, int step, Colour colour) {
    do {
        point += step;
    } while (grid->at[point] == colour);
    return point;
}

// The step along which a stone of `colour` on the point is part of a winning row, or 0.
int grid_winning_step(const Grid *grid, Point point, Colour colour);

// Whether the point is empty and no foul. Leaves the grid as it was.
bool grid_allows(Grid *grid, Point point, Colour colour);

// Adds all the points on which it depends whether Renju forbids Black the empty point.
void grid_add_foul_grounds(Grid *grid, Point point, PointSet *grounds);

// True only if Renju allows Black the empty point wherever White's stones may stand.
bool grid_allows_black_anyhow(const Grid *grid, Point point);

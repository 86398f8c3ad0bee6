// The rules, read literally on a plain grid: all that the check of a proof trusts.
#pragma once

#include "engine/rule.h"

#include <stdint.h>

typedef struct {
    Rule rule;
    uint8_t at[POINT_COUNT]; // Colours, with walls around the board
} Goban;

void goban_clear(Goban *goban, Rule rule, int width, int height);

// The first point, going from `point` by `step`, that does not hold `colour`.
static inline Point goban_row_end(const Goban *goban, Point point, int step, Colour colour) {
    do {
        point += step;
    } while (goban->at[point] == colour);
    return point;
}

// The step along which a stone of `colour` on the point is part of a winning row, or 0.
int goban_winning_step(const Goban *goban, Point point, Colour colour);

// Whether the point is empty and no foul. Leaves the goban as it was.
bool goban_allows(Goban *goban, Point point, Colour colour);

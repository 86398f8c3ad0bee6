// Positions for tests: drawn, listed or random.
#pragma once

#include "engine/board.h"

// Rows from the top, parted by '/', on a 15 x 15 board with the bottom row at y = `bottom` and the first
// column at x = `left`. X is Black, O White, # a wall, and * an empty point, which is returned.
Point draw_position(Board *board, Rule rule, Colour to_move, int left, int bottom, const char *rows);

// Resets the board and plays the moves.
void list_position(Board *board, Rule rule, int size, const char *moves);

Point point_named(const char *name);

// An empty point, or NO_POINT on a full board.
Point random_empty_point(const Board *board, Random *random);

// Adds up to `count` stones, of which `black_percent` are black, that leave neither side a five to make.
// Then passes at random.
void scatter_quietly(Board *board, Random *random, int count, int black_percent);

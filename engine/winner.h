// Rows that are already on the board. The search never meets one, but a record or a manager may set one up.
#pragma once

#include "engine/board.h"

// The colour of the row whose first stone is the earliest, or EMPTY if no row wins under the board's rule.
Colour board_winner(const Board *board);

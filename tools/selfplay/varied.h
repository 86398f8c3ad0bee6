// Openings of the kinds that users bring and level ones leave out. Nothing makes them fair.
#pragma once

#include "engine/board.h"
#include "tools/openings/list.h"

enum { MAX_VARIED_PLIES = 400 };

// A few stones in the centre, a dense cluster, a crowded board, or a composed position, whose unequal counts
// make for passes. `board` gives the rule and the size, and is overwritten.
void opening_vary(Board *board, Random *random, Opening *opening);

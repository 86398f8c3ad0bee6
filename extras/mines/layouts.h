// Lists every layout of a small part of the board, from an exact posterior.
#pragma once

#include "extras/mines/posterior.h"

enum { MAX_LAYOUT_CELLS = 64, MAX_LAYOUTS = 2000 };

typedef struct {
    int cells[MAX_LAYOUT_CELLS];
    int cell_count;
    uint64_t mines[MAX_LAYOUTS]; // bit i stands for cells[i]
    int count;
} Layouts;

// Both return false if there are more cells or layouts than fit, or than `limit`.
bool layouts_of_board(Layouts *layouts, const Posterior *posterior);
bool layouts_of_group(Layouts *layouts, const Posterior *posterior, int group, int limit);

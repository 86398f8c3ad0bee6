// The network's view of a line: the four points on each side of an empty one, whichever way it is read.
#pragma once

#include "engine/board.h"

enum {
    NETWORK_REACH = 4,
    // Own, opposing or empty up to the edge: 1 + 3 + 9 + 27 + 81.
    WINDOW_HALVES = 121,
    WINDOW_COUNT = WINDOW_HALVES * (WINDOW_HALVES + 1) / 2,
};

typedef struct {
    // Each side's share of an index into `numbers`, by its Colours.
    uint16_t before[256];
    uint16_t after[256];
    uint16_t numbers[WINDOW_HALVES * WINDOW_HALVES][2]; // as Black sees the window, and as White does
} WindowTable;

void window_table_init(WindowTable *table);

// The window's numbers, by viewer. `line` holds nine Colours, with the point itself in the middle.
static inline const uint16_t *window_numbers(const WindowTable *table, uint64_t line) {
    return table->numbers[table->before[line & 0xFF] + table->after[line >> 10 & 0xFF]];
}

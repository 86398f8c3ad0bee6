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
    uint16_t numbers[1 << 16][2]; // by window_colours; as Black sees the window, and as White does
} WindowTable;

void window_table_init(WindowTable *table);

// The Colours of the window's eight points, in their order along the line.
static inline uint16_t window_colours(const Board *board, Point point, int direction) {
    uint64_t line = board_line(board, point, direction, NETWORK_REACH);
    return (uint16_t)((line & 0xFF) | (line >> 2 & 0xFF00));
}

// The steps from the centre to the window's `place`-th point.
static inline int window_offset(int place) {
    return place - NETWORK_REACH + (place >= NETWORK_REACH);
}

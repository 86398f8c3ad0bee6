// The network's view of a line: the four points on each side of an empty one, whichever way it is read.
#pragma once

#include "engine/points.h"
#include "eval/features.h"

#include <string.h>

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

// The rows that describe a point.
typedef struct {
    uint16_t windows[DIRECTION_COUNT][2]; // by viewer
    uint16_t combinations[2];             // by colour
} PointRows;

static inline void windows_describe(const WindowTable *table, const Board *board, Point point,
                                    PointRows *rows) {
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const uint16_t *numbers = window_numbers(table, board_line(board, point, direction, NETWORK_REACH));
        memcpy(rows->windows[direction], numbers, sizeof rows->windows[direction]);
    }
    rows->combinations[BLACK] = feature_combination(board, board_shapes(board, point, BLACK));
    rows->combinations[WHITE] = feature_combination(board, board_shapes(board, point, WHITE));
}

// Lists the empty points whose features may have changed since `ply`. A point has features only once a stone
// stands in one of its windows, so the size of the board makes no difference; `awake` is nonzero for those.
void windows_list_changed(PointList *changed, const Board *board, int ply, const uint16_t awake[POINT_COUNT]);

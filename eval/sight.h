// All that the network sees from an empty point: its four windows, its ring, and each colour's shapes.
#pragma once

#include "engine/points.h"
#include "eval/features.h"
#include "eval/ring.h"
#include "eval/windows.h"

#include <string.h>

typedef struct {
    WindowTable windows;
    RingTable rings;
} Sight;

void sight_init(Sight *sight);

// The rows that describe a point.
typedef struct {
    uint16_t windows[DIRECTION_COUNT][2]; // by viewer
    uint16_t rings[2];                    // by viewer
    uint16_t combinations[2];             // by colour
} PointRows;

static inline void sight_describe_shapes(const Board *board, Point point, PointRows *rows) {
    rows->combinations[BLACK] = feature_combination(board, board_shapes(board, point, BLACK));
    rows->combinations[WHITE] = feature_combination(board, board_shapes(board, point, WHITE));
}

static inline void sight_describe(const Sight *sight, const Board *board, Point point, PointRows *rows) {
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint64_t line = board_line(board, point, direction, NETWORK_REACH);
        memcpy(rows->windows[direction], window_numbers(&sight->windows, line),
               sizeof rows->windows[direction]);
    }
    memcpy(rows->rings, ring_numbers(&sight->rings, board, point), sizeof rows->rings);
    sight_describe_shapes(board, point, rows);
}

// Brings rows that were right at `ply` up to date, for less than it costs to describe their points anew.
// Each point's rows are in its slot. Stones and walls are written too, so give them a slot that nobody reads.
void sight_update(const Sight *sight, const Board *board, int ply, const uint16_t slots[POINT_COUNT],
                  PointRows *rows);

// Lists the empty points whose features may have changed since `ply`. A point has features only once it sees
// a stone, so the size of the board makes no difference; `awake` is nonzero for those.
void sight_list_changed(PointList *changed, const Board *board, int ply, const uint16_t awake[POINT_COUNT]);

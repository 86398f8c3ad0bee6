// All that the network sees from an empty point: its four windows, its ring, and each colour's shapes.
#pragma once

#include "engine/points.h"
#include "eval/features.h"
#include "eval/network/ring.h"
#include "eval/network/windows.h"

#include <string.h>

typedef struct {
    WindowTable windows;
    RingTable rings;
} Sight;

void sight_init(Sight *sight);

// The Colours round a point.
typedef struct {
    uint16_t windows[DIRECTION_COUNT];
    uint16_t ring;
} Surroundings;

Surroundings sight_survey(const Board *board, Point point);

// Shows a new stone to the points round it, or takes it away again.
void sight_toggle(Surroundings surroundings[POINT_COUNT], Point stone, Colour colour);

// The rows that describe a point.
typedef struct {
    uint16_t windows[DIRECTION_COUNT][2]; // by viewer
    uint16_t rings[2];                    // by viewer
    uint16_t combinations[2];             // by colour
} PointRows;

static inline void sight_describe(const Sight *sight, const Board *board, Point point,
                                  const Surroundings *surroundings, PointRows *rows) {
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        memcpy(rows->windows[direction], sight->windows.numbers[surroundings->windows[direction]],
               sizeof rows->windows[direction]);
    }
    memcpy(rows->rings, sight->rings.numbers[surroundings->ring], sizeof rows->rings);
    rows->combinations[BLACK] = feature_combination(board, board_shapes(board, point, BLACK));
    rows->combinations[WHITE] = feature_combination(board, board_shapes(board, point, WHITE));
}

// Lists the empty points whose features may have changed since `ply`. A point has features only once it sees
// a stone, so the size of the board makes no difference; `awake` is nonzero for those.
void sight_list_changed(PointList *changed, const Board *board, int ply, const uint16_t awake[POINT_COUNT]);

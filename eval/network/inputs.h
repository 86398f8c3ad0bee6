// All that the network sees from an empty point: its four windows, its ring, and each colour's shapes.
#pragma once

#include "engine/points.h"
#include "eval/features.h"
#include "eval/network/classes.h"
#include "eval/network/ring.h"
#include "eval/network/windows.h"

#include <string.h>

typedef struct {
    WindowTable windows;
    RingTable rings;
    ClassTable classes;
} InputTables;

// Built on the first call, and shared.
const InputTables *input_tables(void);

// The Colours round a point.
typedef struct {
    uint16_t windows[DIRECTION_COUNT];
    uint16_t ring;
} PointInputs;

PointInputs inputs_read(const Board *board, Point point);

// Shows a new stone to the points round it, or takes it away again.
void inputs_toggle(PointInputs inputs[POINT_COUNT], Point stone, Colour colour);

// The rows that describe a point.
typedef struct {
    uint16_t windows[DIRECTION_COUNT][2]; // by viewer
    uint16_t rings[2];                    // by viewer
    uint16_t combinations[2];             // by colour
} PointRows;

static inline void inputs_to_rows(const InputTables *tables, const Board *board, Point point,
                                  const PointInputs *inputs, PointRows *rows) {
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        memcpy(rows->windows[direction], tables->windows.numbers[inputs->windows[direction]],
               sizeof rows->windows[direction]);
    }
    memcpy(rows->rings, tables->rings.numbers[inputs->ring], sizeof rows->rings);
    rows->combinations[BLACK] = feature_combination(board, board_shapes(board, point, BLACK));
    rows->combinations[WHITE] = feature_combination(board, board_shapes(board, point, WHITE));
}

// The points that have threat units: where either colour would make a four, an open three or a foul.
static inline void inputs_list_forcing(PointList *points, const Board *board) {
    list_either_threats(points, board, THREAT_FOUR | THREAT_THREE | THREAT_FOUL_RISK);
}

// Lists the empty points whose features may have changed since `ply`. A point has features only once it sees
// a stone, so the size of the board makes no difference; `active` is nonzero for those.
void inputs_list_changed(PointList *changed, const Board *board, int ply, const uint32_t active[POINT_COUNT]);

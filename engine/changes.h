// The points whose shapes some moves changed, for evaluations that follow the board.
#pragma once

#include "engine/points.h"

typedef struct {
    PointList points;
    uint32_t before[POINT_COUNT]; // those points' shapes, as the board held them
} Changes;

// From the position after `ply` moves to the board's.
void changes_since(Changes *changes, const Board *board, int ply);

// Renju's forbidden points.
#pragma once

#include "engine/board.h"

typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;

// "overline", "double four" or "double three"; NULL for FOUL_NONE.
const char *foul_name(Foul foul);

// Why Black may not play the empty point, following false threes to any depth.
Foul board_foul(const Board *board, Point point);

// Whether the rule forbids Black the point; never, outside Renju.
static inline bool board_is_forbidden(const Board *board, Point point) {
    return board_threatens(board, point, BLACK, THREAT_FOUL_RISK) && board_foul(board, point) != FOUL_NONE;
}

// Whether the side to move may play the point.
static inline bool board_is_legal(const Board *board, Point point) {
    return board_is_empty(board, point) && (board->side == WHITE || !board_is_forbidden(board, point));
}

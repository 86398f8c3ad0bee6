// Learns which moves cause cut-offs, to add to what the policy says of them.
#pragma once

#include "engine/board.h"
#include "search/parameters.h"

enum { MAX_SUCCESS = 8192, SHAPES_HISTORY_BITS = 13 };

// All by side to move.
typedef struct {
    int16_t by_point[2][POINT_COUNT];
    // By the point together with both colours' shapes there, which stones elsewhere do not change.
    int16_t by_shapes[2][1 << SHAPES_HISTORY_BITS];
    int16_t counters[2][POINT_COUNT];   // the move that last refuted the opponent's
    int16_t follow_ups[2][POINT_COUNT]; // the move that last cut off after the side's own
} History;

static inline unsigned history_shapes_index(const Board *board, Point move) {
    uint64_t key = (uint64_t)board->shapes[move] << 16 | (uint64_t)move;
    return (unsigned)(key * 0x9E3779B97F4A7C15U >> (64 - SHAPES_HISTORY_BITS));
}

// What to add to the move's logit.
static inline int history_bonus(const History *history, const Board *board, const Parameters *parameters,
                                Point move) {
    const Colour side = board->side;
    int success =
        history->by_point[side][move] * (int)parameters->history_weight +
        history->by_shapes[side][history_shapes_index(board, move)] * (int)parameters->history_shapes;
    bool counters = move == history->counters[side][board_recent_move(board, 1)];
    bool follows_up = move == history->follow_ups[side][board_recent_move(board, 2)];
    return success / MAX_SUCCESS + counters * (int)parameters->counter_bonus +
           follows_up * (int)parameters->follow_up_bonus;
}

// Rewards the move that cut off, at the cost of those tried before it.
void history_update(History *history, const Board *board, Point best, const Point *failed, int failed_count,
                    int depth);

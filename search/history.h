// Learns during a game where the policy is wrong about which moves cut off, and corrects it.
#pragma once

#include "engine/board.h"
#include "search/move_key.h"
#include "search/parameters.h"

enum { HISTORY_BITS = 16 };

typedef struct {
    // By a hash of a move's features. What is added to a hash may take it past the last.
    int16_t weights[(1 << HISTORY_BITS) + POINT_COUNT];
    // These are by side to move.
    int16_t counters[2][POINT_COUNT];   // the move that last refuted the opponent's
    int16_t follow_ups[2][POINT_COUNT]; // the move that last cut off after the side's own
} History;

// Adds each move's history to its logit.
void history_adjust(const History *history, const Board *board, const Parameters *parameters, MoveKey *keys,
                    int count);

// Makes `best` likelier, by as much as the rated `keys` failed to foresee its cut-off.
void history_update(History *history, const Board *board, const Parameters *parameters, Point best,
                    const MoveKey *keys, int count, int depth);

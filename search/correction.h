// Learns by how much the search tends to overrule the evaluation after given moves.
#pragma once

#include "engine/board.h"
#include "search/parameters.h"

enum { PAIR_BITS = 13 };

// Running averages of the evaluation's error, by side to move.
typedef struct {
    int16_t by_last[2][POINT_COUNT];
    int16_t by_before_last[2][POINT_COUNT];
    int16_t by_pair[2][1 << PAIR_BITS];
} Corrections;

// What to add to the evaluation of the board's position.
int correction_guess(const Corrections *corrections, const Board *board, const Parameters *parameters);

// `error` is the score of a search to `depth`, less the uncorrected evaluation.
void correction_learn(Corrections *corrections, const Board *board, int error, int depth);

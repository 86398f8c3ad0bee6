// A position's risk: how far a search may find the side to move to be below its evaluation.
#pragma once

#include "engine/board.h"

// It is counted in levels, of which four double the drop.
enum { LEAST_DROP = 16, LEVELS_PER_DOUBLING = 4, MAX_RISK = 31, CALM_RISK = 11, THREATENED_RISK = 17 };

// What can be said without a network.
static inline int risk_usual(const Board *board) {
    return board_count(board, opponent(board->side), THREAT_OPEN_FOUR) ? THREATENED_RISK : CALM_RISK;
}

// The drop in score that a short search exceeds in about one position of seven.
static inline int risk_drop(int risk) {
    static const int first_drops[LEVELS_PER_DOUBLING] = {LEAST_DROP, 19, 23, 27};
    return first_drops[(unsigned)risk % LEVELS_PER_DOUBLING] << (unsigned)risk / LEVELS_PER_DOUBLING;
}

// What the learned evaluations see of a position. The trainer reads positions through the same functions.
#pragma once

#include "engine/board.h"
#include "eval/nearness.h"

// Weights belong to the side to move and its opponent, not to Black and White.
typedef enum { MOVER, WAITER } Role;

enum {
    SITUATION_COUNT = 3 * 2 * 2 * 3 * 2 * 2 * 2,
    URGENCY_COUNT = 2,
};

// Black and White need weights of their own only where the rules differ for them.
static inline int side_count(Rule rule) {
    return rule_has_fouls(rule, BLACK) ? 2 : 1;
}

static inline int feature_combination(const Board *board, Shapes shapes) {
    return board->patterns->combinations[shapes];
}

static inline int threat_summary(const Board *board, Colour colour) {
    int fours = board_count(board, colour, THREAT_FOUR);
    return 4 * ((fours > 0) + (fours > 2)) + 2 * (board_count(board, colour, THREAT_FOUR_THREE) > 0) +
           (board_count(board, colour, THREAT_DOUBLE_THREE) > 0);
}

// Which kinds of threat each side holds: their worth depends on each other, which no sum over points can see.
static inline int feature_situation(const Board *board) {
    Colour waiter = opponent(board->side);
    return 24 * threat_summary(board, board->side) + 2 * threat_summary(board, waiter) +
           (board_count(board, waiter, THREAT_OPEN_FOUR) > 0);
}

// Good moves look different when a threat must be answered.
static inline int feature_urgency(const Board *board) {
    Colour waiter = opponent(board->side);
    return board_count(board, waiter, THREAT_OPEN_FOUR) || board_count(board, waiter, THREAT_FOUR_THREE);
}

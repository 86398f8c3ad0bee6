// What the learned evaluations see of a position. The trainer reads positions through the same functions.
#pragma once

#include "engine/board.h"

#include <stdlib.h>

// Weights belong to the side to move and its opponent, not to Black and White.
typedef enum { MOVER, WAITER } Role;

enum {
    SITUATION_COUNT = 3 * 2 * 2 * 3 * 2 * 2 * 2,
    URGENCY_COUNT = 2,
    NEAR_REACH = 6,
    NEARNESS_COUNT = (NEAR_REACH + 1) * (NEAR_REACH + 1),
};

// Black and White need weights of their own only where the rules differ for them.
static inline int side_count(Rule rule) {
    return rule_has_fouls(rule, BLACK) ? 2 : 1;
}

static inline int feature_combination(const Board *board, Shapes shapes) {
    return board->patterns.combinations[shapes];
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

// Where a point lies from an earlier move, the same in every mirror image. 0 if there was no such move.
static inline int feature_nearness(Point point, Point earlier) {
    int across = abs(point_x(point) - point_x(earlier));
    int up = abs(point_y(point) - point_y(earlier));
    int longer = across > up ? across : up;
    int shorter = across + up - longer;
    return earlier <= PASS ? 0 : longer > NEAR_REACH ? 1 : longer * (NEAR_REACH + 1) + shorter;
}

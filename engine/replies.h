// Short wins that need no search, and the only moves that can answer a threat.
// Proofs rest on these: a move that is left out always loses.
#pragma once

#include "engine/points.h"

// Only caro has more than one: the five's own point, and the far end of a row that is blocked at the other.
enum { MAX_BLOCKS = 3 };

// The plies in which the side to move wins by its threat counts alone (1, 3 or 5), or 0.
static inline int board_short_win(const Board *board) {
    Colour us = board->side;
    Colour them = opponent(us);
    if (board_count(board, us, THREAT_FIVE)) {
        return 1;
    }
    if (board_count(board, them, THREAT_FIVE)) {
        return 0;
    }
    if (board_count(board, us, THREAT_OPEN_FOUR)) {
        return 3;
    }
    // A counter-four could break in, even one that is a foul for now; and Black's three may be false.
    if (board_count(board, them, THREAT_FOUR) || board_count(board, them, THREAT_FOUL_RISK) ||
        rule_has_fouls(board->rule, us)) {
        return 0;
    }
    return board_count(board, us, THREAT_FOUR_THREE) || board_count(board, us, THREAT_DOUBLE_THREE) ? 5 : 0;
}

// The first move of that win.
Point board_short_win_move(const Board *board);

// The legal moves that leave the opponent, who can make five now, no five. Returns their number.
int replies_to_five(const Board *board, Point blocks[MAX_BLOCKS]);

// If the opponent threatens an open four, or a four-three that wins, fills `replies` with every move that
// may stop it, counter-fours included, and returns true. Neither side may have a five to make.
// Leaves the board as it was, and leaves fouls in the set.
bool replies_to_threat(Board *board, PointSet *replies);

// The moves worth a look, fouls included. Returns true if they answer a threat, so that all others lose.
// The side to move must have no five to make.
bool candidates_find(Board *board, PointSet *candidates);

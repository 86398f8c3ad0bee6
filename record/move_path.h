// The moves that lead to a node of a game tree, as a board can play them.
#pragma once

#include "record/tree.h"

typedef struct {
    Node *start; // the last set-up, move out of turn or second pass in a row; or else the root
    int length;
    Node *nodes[MAX_HISTORY];
    Point moves[MAX_HISTORY];
} MovePath;

// Also sets the board to the position before the first move, and returns how the rule ends the game there.
Result move_path_find(MovePath *move_path, const GameTree *tree, Node *end, Board *board);

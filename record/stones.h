// The position at a node of a game tree.
#pragma once

#include "record/tree.h"

typedef struct {
    Point point;
    Colour colour;
    int number; // of its move, or 0 for a set-up stone
} Stone;

// A zeroed Stones is the position before the root.
typedef struct {
    int moves;   // so far, with passes
    Colour side; // to move
    Point last;  // the latest move, or NO_POINT
    int count;
    Stone list[MAX_STONES]; // in the order of their placing
} Stones;

// Goes one node further.
void stones_apply(Stones *stones, const Node *node);

void stones_at(Stones *stones, const Node *node);

// Resets the board to the position, and returns how the rule ends the game there: by a five, by a foul on
// the latest move, or by a full board. RESULT_UNKNOWN if play goes on.
Result stones_to_board(const Stones *stones, const GameTree *tree, Board *board);

// stones_at, then stones_to_board.
Result tree_position(const GameTree *tree, const Node *node, Board *board);

// The colour that a set-up property gives its points: EMPTY for AE, and WALL if it is no such property.
Colour set_up_colour(const Property *property);

// Whether the node adds or removes set-up stones.
bool node_sets_up(const Node *node);

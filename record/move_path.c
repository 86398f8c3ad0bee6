#include "record/move_path.h"

#include "record/stones.h"

// `next` is the move after the node, or NULL.
static bool breaks_path(const Node *node, const Node *next) {
    bool clashes = next && node->move != NO_POINT &&
                   (node->colour == next->colour || (node->move == PASS && next->move == PASS));
    return !node->parent || clashes || node_sets_up(node) || node_property(node, "PL");
}

Result move_path_find(MovePath *move_path, const GameTree *tree, Node *end, Board *board) {
    const Node *first = NULL;
    move_path->length = 0;
    for (move_path->start = end; !breaks_path(move_path->start, first);
         move_path->start = move_path->start->parent) {
        if (move_path->start->move != NO_POINT) {
            first = move_path->start;
            move_path->length++;
        }
    }
    for (int i = move_path->length; i > 0; end = end->parent) {
        if (end->move != NO_POINT) {
            move_path->nodes[--i] = end;
            move_path->moves[i] = end->move;
        }
    }
    Stones stones;
    stones_at(&stones, move_path->start);
    stones.side = first ? first->colour : stones.side;
    return stones_to_board(&stones, tree, board);
}

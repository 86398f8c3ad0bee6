#include "record/move_path.h"

#include "record/stones.h"

// `next` is the move after the node, or NULL.
static bool breaks_course(const Node *node, const Node *next) {
    bool clashes = next && node->move != NO_POINT &&
                   (node->colour == next->colour || (node->move == PASS && next->move == PASS));
    return !node->parent || clashes || node_sets_up(node) || node_property(node, "PL");
}

Result course_find(Course *course, const GameTree *tree, Node *end, Board *board) {
    const Node *first = NULL;
    course->length = 0;
    for (course->start = end; !breaks_course(course->start, first); course->start = course->start->parent) {
        if (course->start->move != NO_POINT) {
            first = course->start;
            course->length++;
        }
    }
    for (int i = course->length; i > 0; end = end->parent) {
        if (end->move != NO_POINT) {
            course->nodes[--i] = end;
            course->moves[i] = end->move;
        }
    }
    Stones stones;
    stones_at(&stones, course->start);
    stones.side = first ? first->colour : stones.side;
    return stones_to_board(&stones, tree, board);
}

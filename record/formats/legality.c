#include "record/formats/legality.h"

#include "base/heap.h"
#include "engine/foul.h"
#include "engine/notation.h"
#include "engine/points.h"
#include "record/stones.h"

typedef struct {
    const Node *node; // that made the change
    Point point;
    bool was_taken;
} Undo;

// The occupied points, followed through a walk of the tree.
typedef struct {
    Reading *reading;
    bool taken[POINT_COUNT];
    Undo *undos;
    int count;
} Walk;

static void change(Walk *walk, const Node *node, Point point, bool taken) {
    walk->undos = heap_make_room(walk->undos, walk->count, sizeof *walk->undos);
    walk->undos[walk->count++] = (Undo){node, point, walk->taken[point]};
    walk->taken[point] = taken;
}

// Returns whether the node's move found its point free.
static bool enter(Walk *walk, const Node *node) {
    for (const Property *property = node->properties; property; property = property->next) {
        Colour colour = set_up_colour(property);
        for (int i = 0; colour != WALL && i < property->count; i++) {
            change(walk, node, property->values[i].point, colour != EMPTY);
        }
    }
    bool is_free = !walk->taken[node->move];
    if (node->move != NO_POINT && node->move != PASS) {
        change(walk, node, node->move, true);
    }
    return is_free;
}

static void leave(Walk *walk, const Node *node) {
    while (walk->count > 0 && walk->undos[walk->count - 1].node == node) {
        const Undo *undo = &walk->undos[--walk->count];
        walk->taken[undo->point] = undo->was_taken;
    }
}

static bool is_on_a_stone(const Node *node, void *context) {
    Walk *walk = context;
    bool is_free = enter(walk, node);
    leave(walk, node);
    if (!is_free) {
        Error fault;
        error_set(&fault, "%s is occupied", point_name(node->move).text);
        reading_note_cut(walk->reading, node->parent, fault.text);
    }
    return !is_free;
}

static void note_unclear_set_up(Reading *reading, const Node *node) {
    if (node_property(node, "PL") && node_stated_side(node) == EMPTY) {
        reading_note(reading, "the side to move, '%.12s', is neither black nor white, and is ignored",
                     node_text(node, "PL"));
    }
    if (!node_sets_up(node)) {
        return;
    }
    PointSet stones[2] = {0};
    for (const Property *property = node->properties; property; property = property->next) {
        Colour colour = set_up_colour(property);
        for (int i = 0; colour <= WHITE && i < property->count; i++) {
            Point point = property->values[i].point;
            set_add(&stones[colour], point);
            if (set_contains(&stones[opponent(colour)], point)) {
                reading_note(reading, "%s is set up as both black and white; the later holds",
                             point_name(point).text);
            }
        }
    }
}

static void cut_occupied(Walk *walk, Node *root) {
    for (Node *node = root; node;) {
        note_unclear_set_up(walk->reading, node);
        enter(walk, node);
        node_delete_children(node, is_on_a_stone, walk);
        Node *next = node_next(node);
        for (; node && node != (next ? next->parent : NULL); node = node->parent) {
            leave(walk, node);
        }
        node = next;
    }
}

static void note_play_after_the_end(Reading *reading, const GameTree *tree, Board *board) {
    const Node *node = tree_after(tree, 0);
    tree_position(tree, node, board);
    for (node = node->first_child; node && !node_sets_up(node); node = node->first_child) {
        if (node->move == NO_POINT || node->move == PASS) {
            continue;
        }
        bool wins = board_wins(board, node->move, node->colour);
        if (wins || (node->colour == BLACK && board_is_forbidden(board, node->move))) {
            int number = node_move_number(node);
            if (node_move_number(tree_end(tree)) > number) {
                reading_note(reading, "move %d: %s %s under the %s rule, but the record plays on", number,
                             point_name(node->move).text, wins ? "wins" : "is forbidden",
                             rule_name(tree->rule));
            }
            return;
        }
        board_place(board, node->move, node->colour);
    }
}

void legality_check(Reading *reading) {
    Walk walk = {.reading = reading};
    Board *board = reading_borrow_board();
    for (int i = 0; i < reading->collection.count; i++) {
        const GameTree *tree = &reading->collection.games[i];
        if (reading->only_game && reading->only_game != i + 1) {
            continue;
        }
        reading->current = i;
        cut_occupied(&walk, tree->root);
        if (tree->root->first_child && tree_rule_status(tree) != RULE_UNRECOGNISED) {
            note_play_after_the_end(reading, tree, board);
        }
    }
    reading_return_board(board);
    heap_free(walk.undos);
}

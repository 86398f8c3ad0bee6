#include "record/move_tree_game.h"

#include "base/heap.h"
#include "engine/points.h"
#include "record/stones.h"

#include <string.h>

static const char *const SHAPE_PROPERTIES[MARK_SHAPES] = {"LB", "TR", "SQ", "CR", "MA"};
static const char MARKED_PROPERTY[] = "HO";
static const char START_PROPERTY[] = "SP";

bool property_marks_move(const char *name) {
    return strcmp(name, MARKED_PROPERTY) == 0 || strcmp(name, START_PROPERTY) == 0;
}

// Where a node of the game stands in the tree.
typedef struct {
    const Node *node;
    MoveIndex index;
    int depth;
    PointSet stones[2];
} Place;

static bool play(MoveTree *tree, Place *place, Point move) {
    MoveIndex child = move_tree_find(tree, place->index, move, AS_LABEL);
    if (place->depth + 1 >= MAX_TREE_DEPTH) {
        return false;
    }
    if (move != PASS) {
        set_add(&place->stones[place->depth % 2], move);
    }
    place->index = child ? child : move_tree_add(tree, place->index, move);
    place->depth++;
    tree->nodes[place->index].flags &= ~MOVE_UNPLAYED;
    return true;
}

static bool give_turn(MoveTree *tree, Place *place, Colour colour) {
    return (Colour)(place->depth % 2) == colour || play(tree, place, PASS);
}

// False if it takes a stone away.
static bool list_set_up(const Place *place, const Node *node, PointList added[2]) {
    PointSet stones[2] = {place->stones[BLACK], place->stones[WHITE]};
    added[BLACK].count = added[WHITE].count = 0;
    for (const Property *property = node->properties; property; property = property->next) {
        Colour colour = set_up_colour(property);
        for (int i = 0; colour != WALL && i < property->count; i++) {
            Point point = property->values[i].point;
            Colour old = set_contains(&stones[BLACK], point)   ? BLACK
                         : set_contains(&stones[WHITE], point) ? WHITE
                                                               : EMPTY;
            if (old != colour && old != EMPTY) {
                return false;
            }
            if (old != colour) {
                set_add(&stones[colour], point);
                list_add(&added[colour], point);
            }
        }
    }
    return true;
}

static bool play_node(MoveTree *tree, Place *place, const Node *node) {
    PointList added[2];
    int played[2] = {0, 0};
    bool ok = list_set_up(place, node, added);
    while (ok && (played[BLACK] < added[BLACK].count || played[WHITE] < added[WHITE].count)) {
        int side = place->depth % 2;
        ok = play(tree, place, played[side] < added[side].count ? added[side].points[played[side]++] : PASS);
    }
    if (ok && node->move != NO_POINT) {
        ok = give_turn(tree, place, node->colour) && play(tree, place, node->move);
    }
    return ok && (node_stated_side(node) == EMPTY || give_turn(tree, place, node_stated_side(node)));
}

static void take_comment(MoveTree *tree, MoveIndex index, const char *text) {
    Buffer comment = {0};
    move_tree_add_plain_comment(tree, index, &comment);
    if (*text && strcmp(buffer_text(&comment), text) != 0) {
        buffer_print(&comment, "%s%s", comment.length ? "\n" : "", text);
        move_tree_set_plain_comment(tree, index, comment.bytes);
    }
    buffer_free(&comment);
}

static void take_marks(MoveTree *tree, MoveIndex index, const Node *node) {
    for (MarkShape shape = AS_LABEL; shape < MARK_SHAPES; shape++) {
        const Property *marks = node_property(node, SHAPE_PROPERTIES[shape]);
        for (int i = 0; marks && i < marks->count; i++) {
            const Value *mark = &marks->values[i];
            if (shape == AS_LABEL && !(mark->text && *mark->text)) {
                continue;
            }
            MoveIndex child = move_tree_find(tree, index, mark->point, shape);
            child = child ? child : move_tree_add_mark(tree, index, mark->point, shape);
            if (shape == AS_LABEL) {
                move_tree_set_texts(tree, child, move_tree_comment(tree, child), mark->text);
            }
        }
    }
}

int move_tree_add_game(MoveTree *tree, const GameTree *game) {
    int cut = 0;
    size_t count = 1;
    Place *path = heap_allocate(count, sizeof *path); // begins with the place before the root
    for (const Node *node = game->root; node || count > 1;) {
        if (!node) {
            // The marks come last, so that the moves keep their order.
            const Place *done = &path[--count];
            take_marks(tree, done->index, done->node);
            node = done->node->next_sibling;
            continue;
        }
        Place place = path[count - 1];
        place.node = node;
        if (!play_node(tree, &place, node)) {
            cut++;
            node = node->next_sibling;
            continue;
        }
        take_comment(tree, place.index, node_text(node, "C"));
        tree->nodes[place.index].flags |= (node_property(node, MARKED_PROPERTY) ? MOVE_MARKED : 0) |
                                          (node_property(node, START_PROPERTY) ? MOVE_START : 0);
        path = heap_make_room(path, count, sizeof *path);
        path[count++] = place;
        node = node->first_child;
    }
    heap_free(path);
    return cut;
}

static void add_branch(const MoveTree *tree, MoveIndex index, Node *node, Colour side) {
    Buffer comment = {0};
    move_tree_add_plain_comment(tree, index, &comment);
    node_set_text(node, "C", comment.bytes);
    buffer_free(&comment);
    node_set_text(node, MARKED_PROPERTY, tree->nodes[index].flags & MOVE_MARKED ? "1" : NULL);
    node_set_text(node, START_PROPERTY, tree->nodes[index].flags & MOVE_START ? "1" : NULL);
    for (MoveIndex at = tree->nodes[index].first_child; at; at = tree->nodes[at].next_sibling) {
        const MoveNode *child = &tree->nodes[at];
        const char *label = move_tree_label(tree, at);
        if (child->move != PASS && (*label || child->shape != AS_LABEL)) {
            node_add_value(node, SHAPE_PROPERTIES[child->shape], child->move, *label ? label : NULL);
        }
        if (!(child->flags & MOVE_UNPLAYED)) {
            add_branch(tree, at, node_add(node, child->move, side), opponent(side));
        }
    }
}

void move_tree_to_game(const MoveTree *tree, GameTree *game) {
    add_branch(tree, ROOT_MOVE, game->root, BLACK);
}

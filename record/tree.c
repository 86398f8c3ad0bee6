#include "record/tree.h"

#include "base/heap.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { DAY_LENGTH = sizeof "2000-01-01" - 1 };

static const char *const RESULT_TEXTS[] = {
    [RESULT_UNKNOWN] = "", [RESULT_BLACK_WINS] = "B+", [RESULT_WHITE_WINS] = "W+", [RESULT_DRAW] = "0"};

static void property_free(Property *property) {
    for (int i = 0; i < property->count; i++) {
        heap_free(property->values[i].text);
    }
    heap_free(property->values);
    heap_free(property);
}

// Where the property is linked, or would be.
static Property **property_link(Node *node, const char *name) {
    Property **link = &node->properties;
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

bool property_describes_file(const char *name) {
    static const char *const names[] = {"FF", "GM", "CA", "SZ", NULL};
    return is_among(name, names);
}

bool property_takes_points(const char *name) {
    static const char *const names[] = {"AB", "AW", "AE", "LB", "TR", "SQ", "CR", "MA", NULL};
    return is_among(name, names);
}

const Property *node_property(const Node *node, const char *name) {
    return *property_link((Node *)node, name);
}

const char *node_text(const Node *node, const char *name) {
    const Property *property = node_property(node, name);
    return property && property->values[0].text ? property->values[0].text : "";
}

void node_add_value(Node *node, const char *name, Point point, const char *text) {
    Property **link = property_link(node, name);
    if (!*link) {
        *link = heap_allocate(1, sizeof **link);
        snprintf((*link)->name, sizeof(*link)->name, "%s", name);
    }
    Property *property = *link;
    property->values = heap_make_room(property->values, property->count, sizeof *property->values);
    property->values[property->count++] = (Value){point, text ? heap_copy_text(text) : NULL};
}

void node_set_text(Node *node, const char *name, const char *text) {
    Property **link = property_link(node, name);
    Property *old = *link;
    if (old) {
        *link = old->next;
    }
    if (text && *text) {
        node_add_value(node, name, NO_POINT, text);
    }
    // Last, because the text may be part of the old one.
    if (old) {
        property_free(old);
    }
}

void node_join_comments(Node *node) {
    const Property *parts = node_property(node, "C");
    if (!parts) {
        return;
    }
    Buffer comment = {0};
    for (int i = 0; i < parts->count; i++) {
        buffer_add(&comment, i > 0 ? "\n" : "");
        buffer_add(&comment, parts->values[i].text);
    }
    node_set_text(node, "C", buffer_text(&comment));
    buffer_free(&comment);
}

void node_add_comment(Node *node, const char *text) {
    if (*text) {
        node_add_value(node, "C", NO_POINT, text);
        node_join_comments(node);
    }
}

Colour node_stated_side(const Node *node) {
    Colour side = EMPTY;
    colour_parse(node_text(node, "PL"), &side);
    return side;
}

void node_state_side(Node *node, Colour side) {
    node_set_text(node, "PL", side == BLACK ? "B" : "W");
}

static Node *node_create(Point move, Colour colour) {
    Node *node = heap_allocate(1, sizeof *node);
    *node = (Node){.move = move, .colour = colour, .time_ms = NO_TIME};
    return node;
}

static void adopt(Node *parent, Node *child) {
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = child;
    parent->last_child = child;
    child->parent = parent;
    child->next_sibling = NULL;
}

Node *node_add(Node *parent, Point move, Colour colour) {
    Node *node = node_create(move, colour);
    adopt(parent, node);
    return node;
}

// No walk here recurses: a browser's stack is small, and a file chooses the depth.
static void free_branch(Node *node) {
    node->next_sibling = NULL;
    while (node) {
        Node *next = node->next_sibling;
        if (node->first_child) {
            node->last_child->next_sibling = next;
            next = node->first_child;
        }
        while (node->properties) {
            Property *property = node->properties;
            node->properties = property->next;
            property_free(property);
        }
        heap_free(node);
        node = next;
    }
}

void node_delete_children(Node *parent, bool (*is_doomed)(const Node *child, void *context), void *context) {
    Node *child = parent->first_child;
    parent->first_child = parent->last_child = NULL;
    while (child) {
        Node *next = child->next_sibling;
        if (is_doomed(child, context)) {
            free_branch(child);
        } else {
            adopt(parent, child);
        }
        child = next;
    }
}

static bool is_same(const Node *child, void *node) {
    return child == node;
}

void node_delete(Node *node) {
    node_delete_children(node->parent, is_same, node);
}

Node *node_find_child(const Node *parent, Point move) {
    Node *child = parent->first_child;
    while (child && child->move != move) {
        child = child->next_sibling;
    }
    return child;
}

Node *node_next(const Node *node) {
    if (node->first_child) {
        return node->first_child;
    }
    while (node && !node->next_sibling) {
        node = node->parent;
    }
    return node ? node->next_sibling : NULL;
}

int node_move_number(const Node *node) {
    int number = 0;
    for (; node; node = node->parent) {
        number += node->move != NO_POINT;
    }
    return number;
}

GameTree tree_create(Rule rule, int width, int height) {
    return (GameTree){rule, true, width, height, node_create(NO_POINT, BLACK)};
}

void tree_free(GameTree *tree) {
    if (tree->root) {
        free_branch(tree->root);
    }
    tree->root = NULL;
}

GameTree tree_from_board(const Board *board) {
    GameTree tree = tree_create(board->rule, board->width, board->height);
    bool alternates = true;
    for (int ply = 0; ply < board->ply; ply++) {
        alternates &= board->history[ply].point != PASS && board->history[ply].stone != WALL;
    }
    Node *node = tree.root;
    for (int ply = 0; ply < board->ply; ply++) {
        const Ply *played = &board->history[ply];
        if (alternates) {
            node = node_add(node, played->point, played->stone);
        } else if (played->point != PASS && played->stone != WALL) {
            node_add_value(node, played->stone == BLACK ? "AB" : "AW", played->point, NULL);
        }
    }
    if (!alternates) {
        node_state_side(node, board->side);
    }
    return tree;
}

static void annotate(Node *node, const RecordedMove *move) {
    node->time_ms = move->time_ms;
    if (move->evaluation.kind != ASSESSMENT_NONE) {
        Buffer evaluation = {0};
        buffer_add(&evaluation, "eval ");
        assessment_format(move->evaluation, &evaluation);
        node_set_text(node, "C", buffer_text(&evaluation));
        buffer_free(&evaluation);
    }
    node_add_comment(node, move->comment);
}

GameTree tree_from_record(const Record *record, const char *title) {
    GameTree tree = tree_create(record->rule, record->width, record->height);
    char day[DAY_LENGTH + 1] = {0};
    memcpy(day, record->date, DAY_LENGTH);
    Node *node = tree.root;
    node_set_text(node, "GN", title);
    node_set_text(node, "DT", day);
    node_set_text(node, "PB", record->names[BLACK]);
    node_set_text(node, "PW", record->names[WHITE]);
    tree_set_result(&tree, record->result);
    node_set_text(node, "GC", record->reason);
    for (int i = 0; i < record->move_count; i++) {
        node = node_add(node, record->moves[i].point, (Colour)(i % 2));
        if (i < record->opening_length) {
            node_set_text(node, "C", "opening");
        } else {
            annotate(node, &record->moves[i]);
        }
    }
    return tree;
}

Node *tree_end(const GameTree *tree) {
    Node *node = tree->root;
    while (node->first_child) {
        node = node->first_child;
    }
    return node;
}

Node *tree_after(const GameTree *tree, int moves) {
    Node *node = tree->root;
    while (node->first_child && (moves > 0 || node->first_child->move == NO_POINT)) {
        node = node->first_child;
        moves -= node->move != NO_POINT;
    }
    return moves == 0 ? node : NULL;
}

// Only set phrases count: "Win by time" and "Black resigned" do not start with the winner.
Result tree_result(const GameTree *tree) {
    static const struct {
        const char *whole[4];
        const char *start[3];
    } spellings[] = {[RESULT_BLACK_WINS] = {{"B", "black", "1-0"}, {"B+", "black+", "black wins"}},
                     [RESULT_WHITE_WINS] = {{"W", "white", "0-1"}, {"W+", "white+", "white wins"}},
                     [RESULT_DRAW] = {{"0", "draw", "jigo", "1/2-1/2"}, {NULL}}};
    const char *text = node_text(tree->root, "RE");
    for (Result result = RESULT_BLACK_WINS; result <= RESULT_DRAW; result++) {
        for (int i = 0; i < 4; i++) {
            const char *whole = spellings[result].whole[i];
            const char *start = i < 3 ? spellings[result].start[i] : NULL;
            if ((whole && text_equals(text, whole)) || (start && text_begins_with(text, start))) {
                return result;
            }
        }
    }
    return RESULT_UNKNOWN;
}

void tree_set_result(GameTree *tree, Result result) {
    node_set_text(tree->root, "RE", RESULT_TEXTS[result]);
}

bool tree_result_has_detail(const GameTree *tree) {
    return strcmp(node_text(tree->root, "RE"), RESULT_TEXTS[tree_result(tree)]) != 0;
}

int tree_variation_count(const GameTree *tree) {
    int count = 0;
    for (const Node *node = tree->root; node; node = node_next(node)) {
        count += node->next_sibling != NULL;
    }
    return count;
}

static bool is_other(const Node *child, void *node) {
    return child != node;
}

void tree_cut_to(GameTree *tree, Node *end) {
    if (end != tree_end(tree)) {
        tree_set_result(tree, RESULT_UNKNOWN);
    }
    for (Node *kept = NULL; end; kept = end, end = end->parent) {
        node_delete_children(end, is_other, kept);
    }
}

GameTree *collection_add(Collection *collection, GameTree tree) {
    collection->games = heap_make_room(collection->games, collection->count, sizeof *collection->games);
    collection->games[collection->count] = tree;
    return &collection->games[collection->count++];
}

void collection_free(Collection *collection) {
    for (int i = 0; i < collection->count; i++) {
        tree_free(&collection->games[i]);
    }
    heap_free(collection->games);
    *collection = (Collection){0};
}

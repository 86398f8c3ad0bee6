// A game with its variations, comments and set-up stones: what every format is read into and written from.
#pragma once

#include "engine/board.h"
#include "record/record.h"

enum { PROPERTY_NAME_CAPACITY = 12, NO_TIME = -1 };

typedef struct {
    Point point; // or NO_POINT
    char *text;  // UTF-8, or NULL for a bare point
} Value;

// Whatever is not a move goes under its SGF name, so that a file keeps even what Sente has no use for:
//   any node:  C comment; AB, AW, AE set-up points; PL side to move; LB labels; TR, SQ, CR, MA marks
//   the root:  PB, PW players; RE result; GN title; DT date; EV event; GC comment on the game
typedef struct Property {
    char name[PROPERTY_NAME_CAPACITY];
    int count;
    Value *values;
    struct Property *next;
} Property;

// Set-up stones are placed before the move. The first child continues the line; the others are variations.
typedef struct Node {
    Point move;    // a point, PASS, or NO_POINT for a node without a move
    Colour colour; // of the move
    int time_ms;   // or NO_TIME
    Property *properties;
    struct Node *parent;
    struct Node *first_child;
    struct Node *last_child;
    struct Node *next_sibling;
} Node;

typedef struct {
    Rule rule;
    bool rule_known; // if not, `rule` is only assumed: see rule_words.h
    int width;
    int height;
    Node *root; // never has a move
} GameTree;

// A zeroed Collection is empty.
typedef struct {
    GameTree *games;
    int count;
} Collection;

GameTree tree_create(Rule rule, int width, int height);
void tree_free(GameTree *tree);

// The board's moves, or its stones as a set-up if a side has passed. tree_end() is then the position.
GameTree tree_from_board(const Board *board);

// `title` may be NULL.
GameTree tree_from_record(const Record *record, const char *title);

// The last node of the main line.
Node *tree_end(const GameTree *tree);

// The main line after `moves` moves, or NULL if it is shorter.
Node *tree_after(const GameTree *tree, int moves);

// As the record states it.
Result tree_result(const GameTree *tree);
void tree_set_result(GameTree *tree, Result result);

// Whether the record says more of the result than tree_set_result would, as "B+Time" does.
bool tree_result_has_detail(const GameTree *tree);

int tree_variation_count(const GameTree *tree);

// Leaves only the line from the root to `end`, and the result only if that was the end of the main line.
void tree_cut_to(GameTree *tree, Node *end);

static inline bool tree_contains(const GameTree *tree, int x, int y) {
    return x >= 0 && x < tree->width && y >= 0 && y < tree->height;
}

// Takes the tree over. The result is valid until the next is added.
GameTree *collection_add(Collection *collection, GameTree tree);
void collection_free(Collection *collection);

// Adds a last child.
Node *node_add(Node *parent, Point move, Colour colour);

// Removes and frees the node with all that follows it.
void node_delete(Node *node);

// The same for each child that `is_doomed`.
void node_delete_children(Node *parent, bool (*is_doomed)(const Node *child, void *context), void *context);

// The child with this move, or NULL.
Node *node_find_child(const Node *parent, Point move);

// Walks a whole tree, parents first and the main line first. NULL after the last node.
Node *node_next(const Node *node);

// Moves and passes from the root up to and including this node.
int node_move_number(const Node *node);

// NULL if the node has none.
const Property *node_property(const Node *node, const char *name);

// The first value's text; empty if there is none.
const char *node_text(const Node *node, const char *name);

// Replaces the property. An empty text or NULL removes it.
void node_set_text(Node *node, const char *name, const char *text);

// Adds one more value: a point, a text, or for a label both. The text is copied.
void node_add_value(Node *node, const char *name, Point point, const char *text);

// Adds a line to the comment.
void node_add_comment(Node *node, const char *text);

// Makes one comment of several, with a line for each.
void node_join_comments(Node *node);

// The side to move after the node, or EMPTY if the node does not state it.
Colour node_stated_side(const Node *node);
void node_state_side(Node *node, Colour side);

// Whether the property is about the file, as its encoding is, or is a field of GameTree. No node holds one.
bool property_describes_file(const char *name);

// Whether the values of the property are points.
bool property_takes_points(const char *name);

// A tree of moves that alternate from Black, at 16 bytes a move. It holds what a RenLib library does, and
// suits libraries of millions of moves, for which a GameTree is too large.
#pragma once

#include "record/tree.h"

enum {
    MAX_TREE_DEPTH = MAX_HISTORY,
    MAX_BRANCHES = 6 * MAX_STONES, // of one node: each point as a move, a label and every shape
    // Parts a comment's headline from its body, either of which may be empty.
    HEADLINE_END = '\b',
};

// A node's place in the array. The root is no child or sibling, so there it stands for none.
typedef uint32_t MoveIndex;
enum { ROOT_MOVE = 0 };

typedef enum {
    MOVE_MARKED = 1,
    MOVE_START = 2,       // the library opens here
    MOVE_UNPLAYED = 4,    // no move: it only puts its label or shape on its point
    MOVE_STATED_ROOT = 8, // the file had a node for the empty board, which it need not
} MoveFlag;

typedef enum { AS_LABEL, AS_TRIANGLE, AS_SQUARE, AS_CIRCLE, AS_CROSS, MARK_SHAPES } MarkShape;

typedef struct {
    MoveIndex first_child;
    MoveIndex next_sibling;
    uint32_t text; // in `texts`, or 0
    int16_t move;  // a point or PASS; NO_POINT at the root. The point may be occupied, as in real libraries
    uint8_t flags;
    uint8_t shape;
} MoveNode;

typedef struct {
    int width;
    int height;
    uint32_t count;
    MoveNode *nodes;
    Buffer texts; // pairs of a comment and a label, each ending in a zero byte
} MoveTree;

// With only the root.
MoveTree move_tree_create(int width, int height);
void move_tree_free(MoveTree *tree);

// Adds a last child.
MoveIndex move_tree_add(MoveTree *tree, MoveIndex parent, Point move);

// Adds a last child that is MOVE_UNPLAYED.
MoveIndex move_tree_add_mark(MoveTree *tree, MoveIndex parent, Point point, MarkShape shape);

// The first child with this point and shape, played or not, or ROOT_MOVE.
MoveIndex move_tree_find(const MoveTree *tree, MoveIndex parent, Point point, MarkShape shape);

// Both are empty if there is none, and valid until a text is set. A label shows on the node's point in the
// position before it.
const char *move_tree_comment(const MoveTree *tree, MoveIndex node);
const char *move_tree_label(const MoveTree *tree, MoveIndex node);

// The texts may be the tree's own.
void move_tree_set_texts(MoveTree *tree, MoveIndex node, const char *comment, const char *label);

// The comment as plain text, with the headline as its first line.
void move_tree_add_plain_comment(const MoveTree *tree, MoveIndex node, Buffer *out);
void move_tree_set_plain_comment(MoveTree *tree, MoveIndex node, const char *text);

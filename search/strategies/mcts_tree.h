// The tree of `mcts`, in one block of memory. A node's children lie together, somewhere after it.
#pragma once

#include "engine/board.h"

#include <stddef.h>

// Values and proofs are for the side to move at the node.
typedef struct {
    double total; // of the values backed up through it, each from -1 to 1
    uint32_t visits;
    float prior;
    uint32_t first_child;
    uint32_t moved_parent; // only during tree_keep: where its parent went, plus 1
    uint16_t child_count;
    int16_t move;  // that leads here
    int16_t proof; // a decisive score, or 0
    uint8_t rest;  // a Rest
} MctsNode;

// What is known of the legal moves that are not among a node's children.
typedef enum {
    REST_UNTRIED,
    REST_NONE,
    // Any greater number is the plies in which they lose.
} Rest;

// Starts zeroed. The root is the first node.
typedef struct {
    MctsNode *nodes;
    size_t capacity, used;
    size_t allowed_bytes;
    uint64_t root_hash; // 0 if the tree is of no further use
    Colour root_side;
} MctsTree;

void mcts_tree_free(MctsTree *tree);

// Readies the tree for a search from this position, in at most `max_bytes`, or a quarter of a megabyte if
// that is more. With `reuse`, it keeps what it knows if the position is within two moves of its root. False
// if no memory is to be had.
bool mcts_tree_plant(MctsTree *tree, const Board *board, size_t max_bytes, bool reuse);

// Frees half of the memory, by dropping the children of the nodes that were visited least.
void mcts_tree_thin(MctsTree *tree);

// Gives the node new, zeroed children in place of any that it had. NULL if there is no room.
MctsNode *mcts_add_children(MctsTree *tree, MctsNode *node, int count);

static inline MctsNode *mcts_children(const MctsTree *tree, const MctsNode *node) {
    return tree->nodes + node->first_child;
}

// Finds the nodes of a MoveTree by their position, for book/unfold.c.
#pragma once

#include "book/position.h"
#include "record/move_tree.h"

static const MoveIndex NO_NODE = UINT32_MAX;

typedef struct {
    uint64_t hash;    // of the position's key
    MoveIndex next;   // another node of the same position, or NO_NODE
    uint8_t symmetry; // that of the key
    bool is_indexed;  // it has a position, as a label or a move onto a stone has not
    bool is_in_book;
} IndexedNode;

// A zeroed TreeIndex is empty.
typedef struct {
    IndexedNode *nodes; // beside those of the tree
    uint32_t node_capacity;
    uint32_t *slots; // one more than the first node of a position, or 0
    uint32_t slot_count;
    uint32_t position_count;
} TreeIndex;

void tree_index_free(TreeIndex *index);

// For any node of the tree. Valid until the next call.
IndexedNode *tree_index_at(TreeIndex *index, MoveIndex node);

// A later node of a position takes `is_in_book` from the first.
void tree_index_add(TreeIndex *index, MoveIndex node, const BookKey *key);

// The first node that was added with this key, or NO_NODE.
MoveIndex tree_index_find(const TreeIndex *index, const BookKey *key);

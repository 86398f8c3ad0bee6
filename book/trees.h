// Positions forget the order of their moves, and so a library's shape. The book therefore keeps each imported
// tree as well, at two bytes a move, to give it back as its owner arranged it.
#pragma once

#include "book/batch.h"
#include "record/move_tree.h"

// `encoding` is that of a library with other text than ASCII, and else NULL.
bool trees_keep(Batch *batch, const MoveTree *tree, Rule rule, const char *encoding, Error *error);

// Adds the kept trees of this rule and of the tree's size, in the order of their import. Lines that two have
// become one. `encoding` is left empty unless all that have one agree.
bool trees_load(Book *book, Rule rule, MoveTree *tree, Buffer *encoding, Error *error);

// Whether the child of a node with this position is a move that leads to another.
bool tree_move_leads_on(const MoveTree *tree, MoveIndex child, const BookPosition *position);

// Adds what the node says of its position.
void tree_describe(const MoveTree *tree, MoveIndex node, const BookPosition *position, BookEntry *entry);

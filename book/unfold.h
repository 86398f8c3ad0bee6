// The book's positions as one tree of moves.
#pragma once

#include "book/files.h"
#include "record/move_tree.h"

// Start with a zeroed one.
typedef struct {
    MoveTree tree;
    Buffer encoding; // see trees_load
    int64_t positions;
    int64_t judged; // those with a score or a result, which a tree cannot hold
} Unfolded;

// Starts from the trees that were imported, so that what the book has not changed comes back as it was. What
// it has gained is added, each position once, and what it has lost is cut. Only the positions that contain
// `within` count. The caller frees `unfolded` whatever this returns.
bool book_unfold(Book *book, const BookPosition *within, const BookProgress *progress, Unfolded *unfolded,
                 Error *error);

void unfolded_free(Unfolded *unfolded);

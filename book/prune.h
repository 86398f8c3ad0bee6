// Removing the positions that follow one.
#pragma once

#include "book/book.h"

typedef enum {
    PRUNE_KEEP,   // the position and all below it
    PRUNE_SEARCH, // keep it, and judge the positions below
    PRUNE_REMOVE, // it and all below it
} PruneVerdict;

typedef PruneVerdict PruneJudge(void *context, const BookEntry *entry);

// Judges each position that a move leads to, and counts those that go. All go together or not at all.
bool book_prune(Book *book, const BookPosition *position, PruneJudge *judge, void *context, int64_t *removed,
                Error *error);

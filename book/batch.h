// Adding millions of positions. In a file's own order they would land all over the book, at a cost that grows
// with its size, so they wait in a temporary table and go in by the order of their keys. Until then, others
// may write to the book.
#pragma once

#include "book/files.h"
#include "book/store.h"

typedef struct {
    Book *book;
    const BookProgress *progress;
    BookImport *counts;
    int64_t count;
    int64_t expected; // or 0
} Batch;

// Call batch_end if this succeeds.
bool batch_begin(Batch *batch, Error *error);

// Saves all if `ok`, and returns whether it did.
bool batch_end(Batch *batch, bool ok, Error *error);

// As book_add.
bool batch_add(Batch *batch, const BookPosition *position, const BookEntry *entry, Error *error);

// Adds each row of `select`, which has the columns of the positions and may be of another book, `source`.
bool batch_save_positions(Batch *batch, Book *source, sqlite3_stmt *select, Error *error);

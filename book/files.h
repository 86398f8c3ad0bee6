// Importing, exporting and merging. Files are bytes in memory, so that the browser can do the same.
#pragma once

#include "book/book.h"
#include "book/progress.h"
#include "record/formats/reading.h"

// A database of ten million positions takes about half of this.
enum { MAX_BOOK_FILE_BYTES = 2000 << 20 };

// What a file held.
typedef struct {
    int64_t moves;   // of its trees, passes included
    int64_t lines;   // the same trees' leaves
    int64_t records; // of a database or a book
    int64_t games;
    int64_t comments;
    int64_t labels;
    int64_t new_positions; // that the book lacked
    int64_t new_games;
} BookImport;

// Takes a RenLib library, a Yixin database, or a record of any format, and may change `content`. All of the
// file is saved, or none. `reading` is empty but for the user's choices, gets the notes, and is the caller's
// to free. Text that is not UTF-8 fails unless an encoding is named.
bool book_import(Book *book, Buffer *content, const char *name, Reading *reading,
                 const BookProgress *progress, BookImport *counts, Error *error);

// The same for games that have been read.
bool book_import_games(Book *book, Reading *reading, const BookProgress *progress, BookImport *counts,
                       Error *error);

// Adds all of `other`, or nothing.
bool book_merge(Book *book, Book *other, const BookProgress *progress, BookImport *counts, Error *error);

typedef enum { BOOK_AS_LIB, BOOK_AS_DB, BOOK_AS_SGF } BookFormat;

typedef struct {
    BookFormat format;
    // Only the positions that contain this one, or all for NULL. A library then needs a book of one rule.
    const BookPosition *within;
    const char *encoding; // of a library; NULL for that of the imported ones if they agree, and else UTF-8
    bool compress;        // a database, by LZ4
    const BookProgress *progress;
} BookExport;

// Replaces what `out` held, and notes in `losses` what the format cannot hold. `positions` may be NULL.
bool book_export(Book *book, const BookExport *export, Buffer *out, int64_t *positions, Notes *losses,
                 Error *error);

// The book: one SQLite file of positions. One thread may use a Book at a time, but any number of threads and
// processes may open the same file, and read it while one of them writes.
// children.h lists a position's moves, games.h has its games, and files.h imports and exports.
#pragma once

#include "base/text.h"
#include "book/entry.h"

typedef struct Book Book;

typedef enum {
    BOOK_READ,
    BOOK_WRITE,       // makes a new book where there is no file
    BOOK_WRITE_LATER, // for a path with no file: the book is empty, and is made by the first book_begin
} BookAccess;

// With a NULL path, an empty book that ends when it is closed. NULL on failure; a file that is no book is
// left as it was.
Book *book_open(const char *path, BookAccess access, Error *error);

// Rolls back what is not committed. `book` may be NULL.
void book_close(Book *book);

// Whether a file's first bytes are those of an SQLite database.
bool book_has_magic(const char *bytes, size_t length);

// How long to wait for another writer before a call fails. At first, ten minutes.
void book_set_patience(Book *book, int milliseconds);

// For all books of the process; call it before any is open. Once `is_interrupted` is true, no wait for
// another writer lasts more than two seconds.
void book_heed_interrupts(bool (*is_interrupted)(void));

// Each change is on disk when its call returns. Between these two, all are saved together or not at all,
// which is also far quicker, and a reader sees one state of the book. They nest:
//
//     book_begin(book, error) && book_end(book, work(book, error), error)
//
// book_end commits if `ok`, else rolls back and leaves the error as it is. It returns whether it committed.
bool book_begin(Book *book, Error *error);
bool book_end(Book *book, bool ok, Error *error);

// Replaces `entry`, which is zeroed or an earlier one, and which the caller frees. A position that the book
// lacks is no failure: the entry is then empty, and not `found`.
bool book_get(Book *book, const BookPosition *position, BookEntry *entry, Error *error);

// Adds to what the book knows: see book_entry_merge.
bool book_add(Book *book, const BookPosition *position, const BookEntry *entry, Error *error);

// Replaces all that it knows, for the user's own edits: get, change, put.
bool book_put(Book *book, const BookPosition *position, const BookEntry *entry, Error *error);

// Only that position.
bool book_remove(Book *book, const BookPosition *position, Error *error);

// Returns false to end the scan, having set the error. It may read the book, but not change it.
typedef bool BookVisitor(void *context, const BookPosition *position, const BookEntry *entry, Error *error);

// Visits the positions in the order of their keys, each in its key's image: all of them, or those that
// contain `within` (see book_position_contains).
bool book_scan(Book *book, const BookPosition *within, BookVisitor *visit, void *context, Error *error);

// The positions of one rule and size.
typedef struct {
    Rule rule;
    int width;
    int height;
} BookSection;

// Those that the book has. The caller frees the list with heap_free.
bool book_sections(Book *book, BookSection **sections, int *count, Error *error);

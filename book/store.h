// The tables beneath book.h, for the files of this folder. docs/contributors/formats.md describes them.
#pragma once

#include "base/buffer.h"
#include "book/book.h"

#include <sqlite3.h>

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

struct Book {
    sqlite3 *database;
    char *name; // for errors
    BookAccess access;
    int depth; // of book_begin
    int patience_ms;
    int waited_ms; // for the present lock
    int statement_count;
    Prepared *statements;
};

// Sets the error from SQLite's last, and returns false.
bool store_fail(Book *book, Error *error);

// For content that no release writes. Returns false.
bool store_damaged(const Book *book, Error *error);

// `sql` is a constant, and is prepared only once. NULL on failure.
sqlite3_stmt *store_prepare(Book *book, const char *sql, Error *error);

// The same, with the position's key as the first parameter. `key` must outlast the statement's run.
sqlite3_stmt *store_prepare_for(Book *book, const char *sql, const BookPosition *position, BookKey *key,
                                Error *error);

// Resets a statement after its last step, and says whether all steps went well.
bool store_finish(Book *book, sqlite3_stmt *statement, Error *error);

// Runs a statement that gives no rows. `statement` may be NULL, after a failure.
bool store_run(Book *book, sqlite3_stmt *statement, Error *error);

bool store_execute(Book *book, const char *sql, Error *error);

// book_begin, for a change that may fill the disk. Earlier ones leave the log first, so that it can be
// deleted if this one fails.
bool store_begin_large(Book *book, Error *error);

// Runs `insert`, which may be NULL, on the columns of the row that `select` is at.
bool store_copy_row(Book *book, sqlite3_stmt *select, sqlite3_stmt *insert, Error *error);

// As book_begin and book_end, but for reading and for temporary tables, so they wait for no writer.
bool store_hold(Book *book, Error *error);
bool store_release(Book *book, bool ok, Error *error);

// book_add, within a transaction.
bool store_merge_entry(Book *book, const BookPosition *position, const BookEntry *entry, Error *error);

// The book that the brain has open, which Yixin-Board calls its database.
//
// A Yixin .db file is never worked on in place. Its working copy is a book beside it, NAME.db.book, which
// takes in the file whenever that has changed, and is written back only on request.
#pragma once

#include "base/file.h"
#include "book/book.h"
#include "protocol/brain.h"

struct Database {
    Book *book; // NULL until it is needed
    bool may_write;
    bool stands_in; // for a file that was not there
    Path path;      // of the book; empty for a temporary one
    Path origin;    // the .db file whose working copy it is, or empty
};

// NULL on failure. While the file does not exist, an empty book stands in for it.
Book *database_read(Brain *brain, Error *error);

// NULL on failure, as when Yixin-Board has made the database read-only.
Book *database_write(Brain *brain, Error *error);

// Changes to a book or a .db file, which need not exist. After a failure the present one stays open.
bool database_open(Brain *brain, const char *path, Error *error);

// Writes the working copy to its .db file.
bool database_save(Brain *brain, Error *error);

// Adds a book, or any file that a book imports.
bool database_merge(Brain *brain, const char *path, Error *error);

// Writes all positions, or those that contain `within`, to a new CSV file.
bool database_write_csv(Brain *brain, const BookPosition *within, const char *path, Error *error);

// Writes the positions that contain `within` to a new .db file.
bool database_split(Brain *brain, const BookPosition *within, const char *path, Error *error);

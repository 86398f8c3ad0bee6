// An entry as a row of the table of positions.
#pragma once

#include "book/entry.h"

#include <sqlite3.h>

#define ROW_COLUMNS                                                                                          \
    "key, moves, score, depth, bound, best, weights, backed_up, proof, proof_move, claim, claim_score, "     \
    "claim_depth, flags, comment, marks"
#define ROW_PARAMETERS "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"

// Binds all but the key. `symmetry` leads from the position to its key's image.
void row_bind(sqlite3_stmt *statement, const BookPosition *position, Symmetry symmetry,
              const BookEntry *entry);

// Reads all but the key into an empty entry. False if the row is none that row_bind writes.
bool row_read(sqlite3_stmt *statement, const BookPosition *position, Symmetry symmetry, BookEntry *entry);

// The row's own position.
bool row_read_position(sqlite3_stmt *statement, BookPosition *position);

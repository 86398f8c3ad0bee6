// The games that reached a position. files.h adds them.
#pragma once

#include "book/book.h"
#include "record/tree.h"

typedef struct {
    int64_t games;
    int64_t results[RESULT_DRAW + 1]; // by Result
} BookTally;

bool book_count_games(Book *book, const BookPosition *position, BookTally *tally, Error *error);

// Adds the first `limit` of them as they were played, in the order of their import. A NULL position stands
// for every game, and a negative limit for no limit.
bool book_list_games(Book *book, const BookPosition *position, int limit, Collection *games, Error *error);

// What the book knows of a position and its moves, in words and in JSON.
#pragma once

#include "base/json.h"
#include "book/children.h"
#include "book/games.h"

// A zeroed BookView is empty.
typedef struct {
    const Board *board;
    BookPosition position;
    BookChildren children;
    BookTally tally;
    BookTally *tallies; // of each child
    Collection games;   // the first few
} BookView;

// The board must outlast the view, which the caller frees whatever this returns.
bool book_view(Book *book, const Board *board, int game_limit, BookView *view, Error *error);
void book_view_free(BookView *view);

// A move's score is for the side that makes it. Mirror images share a row.
void book_view_add_text(const BookView *view, Buffer *out);

// docs/players/book.md describes the fields.
void book_view_write(const BookView *view, JsonWriter *writer);

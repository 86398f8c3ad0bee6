// Choosing a move from the book, with no search.
#pragma once

#include "book/book.h"
#include "player/player.h"

// A proven win, else a claimed one, else the move with the best score. The move is NO_POINT if none has been
// scored, or if all that have are lost. Legal moves only, and none that the book or `excluded`, which may be
// NULL, rules out. Only a proof gives a decisive score.
bool book_choose(Book *book, const Board *board, const PointSet *excluded, SearchResult *result,
                 Error *error);

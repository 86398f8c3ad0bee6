// Choosing a move from the book, with no search.
#pragma once

#include "book/book.h"
#include "player/player.h"

// A proven win, else a claimed one, else the move with the best score, if that comes close to the score of
// the position. Else the move is NO_POINT, as it is if the position is lost. Legal moves only, and none that
// the book or `excluded`, which may be NULL, rules out. Only a proof gives a decisive score.
bool book_choose(Book *book, const Board *board, const PointSet *excluded, SearchResult *result,
                 Error *error);

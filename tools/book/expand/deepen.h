// `sente book expand`: drop-out expansion. It searches next the position whose line has given up the least
// score against the best moves, with a charge for each ply, and backs the scores up to the root.
#pragma once

#include "tools/book/expand/journal.h"
#include "tools/book/expand/settings.h"

// With a thread for each of the players. Returns whether nothing is left to search. A failure is left in the
// journal.
bool deepen_run(const ExpandSettings *settings, const Options *options, Player *const *players, int count,
                const Board *root, Journal *journal);

// The score for the side to move, or NO_SCORE, and the best line in the book.
bool deepen_best_line(Book *book, const Board *root, int *score, PointList *line, Error *error);

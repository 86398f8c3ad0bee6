// Sente's own searches, into the book and out of it.
#pragma once

#include "book/book.h"
#include "player/player.h"

// For the side that then moves.
static inline int score_after_move(int score) {
    return score_is_win(score) ? -score - 1 : score_is_loss(score) ? 1 - score : -score;
}

// The levels blur their scores, and the other strategies mean another thing by a depth.
static inline bool book_takes_searches(const SearchOptions *options) {
    return options->level == MAX_LEVEL && options->strategy == STRATEGY_ALPHABETA;
}

// Keeps the lines of one search of the board, the best first. The position gets the first one's result,
// unless the search was `restricted` to some of the moves, and the position after each line's move gets that
// line's. A board with dead stones is left out. `weights` is a player_weights_name.
bool book_add_lines(Book *book, const Board *board, LineList lines, bool restricted, const char *weights,
                    Error *error);

// Where the book has a proof or a deeper search than one of the lines, that takes its place, and the book's
// best move joins them. The lines are sorted anew, and stay `wanted` at most. Moves that are `excluded`,
// which may be NULL, stay out. Claims and imported scores do not count.
bool book_improve_lines(Book *book, const Board *board, const PointSet *excluded, int wanted, MultiPv *lines,
                        Error *error);

// Judges every move of a game against the best other move.
#pragma once

#include "study/analyst.h"

// By the win rate that a move gives up: 10, 20 and 30 points.
typedef enum { GRADE_GOOD, GRADE_INACCURACY, GRADE_MISTAKE, GRADE_BLUNDER } Grade;

// Both lines start from the position before the move, and are scored for its player.
typedef struct {
    Colour side;
    bool rechecked;
    SearchResult played;
    SearchResult other; // its move is NO_POINT if there was no choice
} ReviewedMove;

// Moves are counted from 0 here, and from 1 wherever they are shown.
typedef struct {
    int count;
    int opening; // the first moves, which were given to the players and are not judged
    ReviewedMove *moves;
    SearchResult last; // the best line after the last move
    Colour last_side;
    Colour winner;   // who has won at the end, or has a forced win; or else EMPTY
    int losing_move; // the loser's last clear error; -1 if there is no loser, or it never had a chance
    int proven_from; // the first move after which the winner has a forced win and keeps it, or -1
} Review;

// Reviews a game that starts from `board`, up to the first five or foul. Its first `opening` moves were
// given. The analyst's limits are for one position. `on_progress` may be NULL, and gets the analyst's
// context. False if the analyst was stopped. Leaves the board as it was.
bool review_run(Review *review, Analyst *analyst, Board *board, const Point *game, int length, int opening,
                void (*on_progress)(void *context, int done));
void review_free(Review *review);

// The last step of review_run: fills in the winner and the two moves from the scores.
void review_find_turning_points(Review *review);

const SearchResult *reviewed_best(const ReviewedMove *move);
Grade grade_between(int played_score, int best_score);
Grade reviewed_grade(const ReviewedMove *move);
bool reviewed_misses_win(const ReviewedMove *move);

// Black's score after `played` moves.
int review_black_score(const Review *review, int played);

// Whether there is anything to say about a move.
bool review_faults(const Review *review, int index);

// NULL for a good move.
const char *grade_name(Grade grade);

// The game is read backwards. A played move is worth what the position after it is worth, so each position
// needs only a search of the other moves, and what the game itself showed is known at every earlier move.
#include "study/review.h"

#include "base/heap.h"
#include "engine/foul.h"

#include <stdlib.h>

// A move is blamed only after a search of this many times the usual effort.
enum { RECHECK_EFFORT = 4, RECHECK_PLIES = 2 };

static const double GRADE_STEP = 0.1;
static const double HOPELESS = 0.1;
static const double LEVEL = 0.4;

typedef struct {
    Review *review;
    Analyst *analyst;
    Board *board;
    int first_ply;
    const Point *game;
} Reviewer;

const SearchResult *reviewed_best(const ReviewedMove *move) {
    return move->other.move != NO_POINT && move->other.score > move->played.score ? &move->other
                                                                                  : &move->played;
}

static double cost_of(const ReviewedMove *move) {
    return score_win_rate(reviewed_best(move)->score) - score_win_rate(move->played.score);
}

Grade grade_between(int played_score, int best_score) {
    double cost = score_win_rate(best_score) - score_win_rate(played_score);
    return (Grade)min_int((int)(cost / GRADE_STEP), GRADE_BLUNDER);
}

Grade reviewed_grade(const ReviewedMove *move) {
    return grade_between(move->played.score, reviewed_best(move)->score);
}

bool reviewed_misses_win(const ReviewedMove *move) {
    return score_is_win(reviewed_best(move)->score) && !score_is_win(move->played.score);
}

static const SearchResult *best_after(const Review *review, int played) {
    return played < review->count ? reviewed_best(&review->moves[played]) : &review->last;
}

int review_black_score(const Review *review, int played) {
    Colour side = played < review->count ? review->moves[played].side : review->last_side;
    return side == BLACK ? best_after(review, played)->score : -best_after(review, played)->score;
}

bool review_faults(const Review *review, int index) {
    const ReviewedMove *move = &review->moves[index];
    return reviewed_grade(move) != GRADE_GOOD || reviewed_misses_win(move) || index == review->losing_move;
}

const char *grade_name(Grade grade) {
    static const char *const names[] = {NULL, "inaccuracy", "mistake", "blunder"};
    return names[grade];
}

static void go_to(Reviewer *reviewer, int played) {
    Board *board = reviewer->board;
    board_undo_to(board, reviewer->first_ply + played);
    while (board->ply < reviewer->first_ply + played) {
        board_play(board, reviewer->game[board->ply - reviewer->first_ply]);
    }
}

static void search_others(Reviewer *reviewer, int index) {
    go_to(reviewer, index);
    ReviewedMove *move = &reviewer->review->moves[index];
    move->side = reviewer->board->side;
    move->other = index < reviewer->review->opening
                      ? (SearchResult){.move = NO_POINT}
                      : analyst_find_best(reviewer->analyst, reviewer->board, reviewer->game[index]);
}

static void back_up(Reviewer *reviewer, int index) {
    SearchResult *played = &reviewer->review->moves[index].played;
    *played = *best_after(reviewer->review, index + 1);
    line_prepend(played, reviewer->game[index]);
}

static bool is_suspect(const ReviewedMove *move) {
    bool walks_into_loss = score_is_loss(move->played.score) && !score_is_loss(reviewed_best(move)->score);
    return reviewed_grade(move) != GRADE_GOOD || reviewed_misses_win(move) || walks_into_loss;
}

static void search_others_harder(Reviewer *reviewer, int index) {
    ReviewedMove *move = &reviewer->review->moves[index];
    if (move->rechecked || score_is_decisive(move->other.score)) {
        return;
    }
    SearchLimits *limits = &reviewer->analyst->options.limits;
    const SearchLimits usual = *limits;
    limits->max_node *=
        limits->max_node > 0 && limits->max_node < INT64_MAX / RECHECK_EFFORT ? RECHECK_EFFORT : 1;
    limits->timeout_turn *= limits->timeout_turn > 0 && limits->timeout_turn < UNLIMITED_TIME / RECHECK_EFFORT
                                ? RECHECK_EFFORT
                                : 1;
    limits->max_depth += limits->max_depth > 0 && limits->max_depth < MAX_DEPTH ? RECHECK_PLIES : 0;
    search_others(reviewer, index);
    *limits = usual;
    move->rechecked = true;
}

// Either score may be wrong. The played move's comes from the first later move that could have been better.
static void recheck(Reviewer *reviewer, int index) {
    const Review *review = reviewer->review;
    search_others_harder(reviewer, index);
    int source = index + 1;
    while (source < review->count && best_after(review, source) == &review->moves[source].played) {
        source++;
    }
    if (source < review->count && is_suspect(&review->moves[index])) {
        search_others_harder(reviewer, source);
        while (source-- > index) {
            back_up(reviewer, source);
        }
    }
}

// Counts the moves that belong to the game, and scores the position after them.
static void find_end(Reviewer *reviewer, int length) {
    Review *review = reviewer->review;
    Board *board = reviewer->board;
    int score = 0;
    for (go_to(reviewer, 0); review->count < length && !score; go_to(reviewer, ++review->count)) {
        Point move = reviewer->game[review->count];
        if (move != PASS) {
            score = board_wins(board, move, board->side) ? -SCORE_WIN
                    : board_is_legal(board, move)        ? 0
                                                         : SCORE_WIN;
        }
    }
    review->last = score ? (SearchResult){.move = NO_POINT, .score = score}
                         : analyst_find_best(reviewer->analyst, board, NO_POINT);
    review->last_side = board->side;
}

// Looks back for the last clear error, to where the loser last stood level or was let off. A slow slide has
// none, and is blamed on its steepest step.
static int find_losing_move(const Review *review) {
    int steepest = -1;
    for (int index = review->count - 1; index >= review->opening; index--) {
        const ReviewedMove *move = &review->moves[index];
        double chance = score_win_rate(reviewed_best(move)->score);
        if (move->side == review->winner && reviewed_grade(move) != GRADE_GOOD && steepest >= 0) {
            break;
        }
        if (move->side == review->winner || chance < HOPELESS) {
            continue;
        }
        if (reviewed_grade(move) != GRADE_GOOD || score_is_loss(move->played.score)) {
            return index;
        }
        if (cost_of(move) > (steepest < 0 ? 0 : cost_of(&review->moves[steepest]))) {
            steepest = index;
        }
        if (chance >= LEVEL) {
            break;
        }
    }
    return steepest;
}

void review_find_turning_points(Review *review) {
    review->losing_move = review->proven_from = -1;
    int final = review_black_score(review, review->count);
    review->winner = score_is_win(final) ? BLACK : score_is_loss(final) ? WHITE : EMPTY;
    if (review->winner == EMPTY) {
        return;
    }
    int sign = review->winner == BLACK ? 1 : -1;
    review->losing_move = find_losing_move(review);
    for (int played = review->count;
         played >= max_int(1, review->opening) && score_is_win(sign * review_black_score(review, played));
         played--) {
        review->proven_from = played - 1;
    }
}

bool review_run(Review *review, Analyst *analyst, Board *board, const Point *game, int length, int opening,
                void (*on_progress)(void *context, int done)) {
    Reviewer reviewer = {review, analyst, board, board->ply, game};
    *review = (Review){.moves = heap_allocate((size_t)length + 1, sizeof *review->moves)};
    find_end(&reviewer, length);
    review->opening = min_int(opening, review->count);
    for (int index = review->count - 1; index >= 0 && !analyst_is_stopped(analyst); index--) {
        search_others(&reviewer, index);
        back_up(&reviewer, index);
        if (is_suspect(&review->moves[index])) {
            recheck(&reviewer, index);
        }
        if (on_progress) {
            on_progress(analyst->context, length - index);
        }
    }
    go_to(&reviewer, 0);
    review_find_turning_points(review);
    return !analyst_is_stopped(analyst);
}

void review_free(Review *review) {
    free(review->moves);
    *review = (Review){0};
}

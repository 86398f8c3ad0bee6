#include "engine/notation.h"
#include "engine/symmetry.h"
#include "study/review_report.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

// Reviews a mirror image of the game. `classic` has fixed weights, so no retraining can change a verdict.
static Review review_game(Rule rule, const char *moves, int symmetry) {
    Point game[MAX_STONES];
    int length = 0;
    for (Point point; notation_read_point(&moves, &point);) {
        game[length++] = symmetry_apply(symmetry, point, 15, 15);
    }
    Options options;
    Error error;
    options_init(&options);
    options_assign(&options, "evaluation=classic", &error);
    options.limits.max_node = 1500;
    Analyst *analyst = analyst_create(&options, &error);
    Board *board = board_create(rule, 15, 15);
    Review review;
    ck_assert(review_run(&review, analyst, board, game, length, 0, NULL));
    ck_assert_int_eq(board->ply, 0);
    board_destroy(board);
    analyst_destroy(analyst);
    return review;
}

// The stones keep to the edges, where they can do no harm, until one move lets a forced win through.
static const struct {
    const char *moves;
    Rule rule;
    int losing_move;
} GAMES[] = {
    // A four is not blocked.
    {"a1 o15 a2 o14 a3 o13 a4 o12 a5", RULE_FREESTYLE, 8},
    // An open three is ignored, and the later blocks come too late.
    {"e1 e15 f1 f15 g1 o8 h1 i1 d1", RULE_STANDARD, 6},
    // White puts off the defence with a four, which does no harm, and then forgets it.
    {"a8 o15 e1 o14 f1 o13 g1 o12 o11 k15 h1 i1 d1", RULE_FREESTYLE, 10},
    // White could win, but allows a four-three, and gives up before its five.
    {"h2 h6 h3 e15 h4 f15 i1 g15 j1 o8 h1 h5 k1", RULE_FREESTYLE, 10},
    // Black lets a win go by, and then loses.
    {"a1 o15 a2 o14 a3 o13 a4 o12 h1 o11", RULE_CARO, 9},
    // Black plays a double four.
    {"a1 o15 a2 o14 a3 h15 e4 f4 b4 o8 c4 h1 a4", RULE_RENJU, 13},
};

START_TEST(the_losing_move_is_found_in_every_mirror_image) {
    for (size_t game = 0; game < sizeof GAMES / sizeof *GAMES; game++) {
        for (int symmetry = 0; symmetry < 8; symmetry += 3) {
            Review review = review_game(GAMES[game].rule, GAMES[game].moves, symmetry);
            ck_assert_msg(review.losing_move + 1 == GAMES[game].losing_move, "game %d, image %d: move %d",
                          (int)game, symmetry, review.losing_move + 1);
            review_free(&review);
        }
    }
}
END_TEST

START_TEST(a_missed_win_comes_with_its_line) {
    Review review = review_game(RULE_FREESTYLE, "e1 e15 f1 a8 g1 o8 a15 h1", 0);
    Buffer comment = {0};
    review_add_comment(&comment, &review, NULL, 6);
    assert_contains(comment.bytes, "missed win");
    assert_contains(comment.bytes, "(win in 3): ");
    ck_assert(review.winner == EMPTY && review.losing_move == -1);
    ck_assert_int_eq(review.moves[6].other.line_length, 3);
    buffer_free(&comment);
    review_free(&review);
}
END_TEST

START_TEST(moves_after_a_five_are_left_out) {
    Review review = review_game(RULE_FREESTYLE, "a1 o15 a2 o14 a3 o13 a4 o12 a5 o11", 0);
    ck_assert(review.count == 9 && review.winner == BLACK && review.proven_from == 7);
    review_free(&review);
}
END_TEST

// Black's scores, from the start until a last move after which White has won.
static int losing_move_of(const int *scores, int count) {
    ReviewedMove moves[16] = {0};
    for (int i = 0; i < count; i++) {
        int sign = i % 2 ? -1 : 1;
        moves[i].side = i % 2 ? WHITE : BLACK;
        moves[i].played.score = sign * (i + 1 < count ? scores[i + 1] : -SCORE_WIN + 1);
        moves[i].other = (SearchResult){.move = point_at(0, 0), .score = sign * scores[i]};
    }
    Review review = {.count = count, .moves = moves, .last.score = -SCORE_WIN, .last_side = BLACK};
    review_find_turning_points(&review);
    return review.losing_move + 1;
}

START_TEST(blame_goes_to_the_error_that_was_never_made_good) {
    const int lost = -SCORE_WIN + 9;
    // 50% to 8% is the error, and not the later step into a proven loss.
    ck_assert_int_eq(losing_move_of((int[]){0, -500, -500, -600, -600, lost}, 6), 1);
    // But here White gives back 22%, which Black loses bit by bit: 4, 6 and 4 points.
    ck_assert_int_eq(losing_move_of((int[]){0, -900, -250, -300, -300, -400, -400, -490, -490, lost}, 10), 5);
    ck_assert_int_eq(losing_move_of((int[]){-900, -900, -900, lost}, 4), 0);
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {blame_goes_to_the_error_that_was_never_made_good,
                            the_losing_move_is_found_in_every_mirror_image, a_missed_win_comes_with_its_line,
                            moves_after_a_five_are_left_out, NULL};
    return suite_of("review", tests);
}

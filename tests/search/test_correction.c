// What the search learns about the evaluation's errors.
#include "base/random.h"
#include "eval/evaluator.h"
#include "search/correction.h"
#include "search/score.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { DEEP = 20 * ONE_PLY };

static const Parameters BY_LAST = {.correct_last = 100};
static const Parameters BY_BEFORE_LAST = {.correct_before = 100};
static const Parameters BY_PAIR = {.correct_pair = 100};

static int guess_after(const Corrections *corrections, const char *moves, const Parameters *parameters) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, moves);
    int guess = correction_guess(corrections, board, parameters);
    board_destroy(board);
    return guess;
}

static Corrections *taught(const char *moves, int error, int depth, int times) {
    Corrections *corrections = calloc(1, sizeof *corrections);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, moves);
    for (int i = 0; i < times; i++) {
        correction_learn(corrections, board, error, depth);
    }
    board_destroy(board);
    return corrections;
}

START_TEST(an_error_is_expected_again_after_the_same_moves) {
    Corrections *corrections = taught("h8 i9 j6", -120, DEEP, 50);
    ck_assert_int_le(abs(guess_after(corrections, "a1 b2 j6", &BY_LAST) + 120), 1);
    ck_assert_int_le(abs(guess_after(corrections, "a1 i9 c3", &BY_BEFORE_LAST) + 120), 1);
    ck_assert_int_le(abs(guess_after(corrections, "a1 i9 j6", &BY_PAIR) + 120), 1);

    ck_assert_int_eq(guess_after(corrections, "h8 i9 c3", &BY_LAST), 0);
    ck_assert_int_eq(guess_after(corrections, "h8 b2 j6", &BY_BEFORE_LAST), 0);
    ck_assert_int_eq(guess_after(corrections, "h8 j6 i9", &BY_PAIR), 0);
    free(corrections);
}
END_TEST

START_TEST(each_colour_learns_for_itself) {
    Corrections *corrections = taught("h8 i9 j6", 200, DEEP, 50);
    ck_assert_int_eq(guess_after(corrections, "i9 j6", &BY_LAST), 0);
    ck_assert_int_eq(guess_after(corrections, "i9 j6", &BY_BEFORE_LAST), 0);
    ck_assert_int_eq(guess_after(corrections, "i9 j6", &BY_PAIR), 0);
    free(corrections);
}
END_TEST

START_TEST(a_deep_search_teaches_more_than_a_shallow_one) {
    Corrections *shallow = taught("h8", 200, 1, 1);
    Corrections *deep = taught("h8", 200, DEEP, 1);
    ck_assert_int_gt(guess_after(shallow, "h8", &BY_LAST), 0);
    ck_assert_int_gt(guess_after(deep, "h8", &BY_LAST), guess_after(shallow, "h8", &BY_LAST));
    free(shallow);
    free(deep);
}
END_TEST

START_TEST(a_guess_moves_towards_each_error_and_stays_small) {
    Random random = {1};
    Corrections *corrections = taught("", 0, 0, 0);
    Board *board = board_create(RULE_FREESTYLE, 26, 26);
    for (int round = 0; round < 600; round++) {
        int error = (random_below(&random, 2 * SCORE_WIN + 1) - SCORE_WIN) / (1 << random_below(&random, 10));
        int before = correction_guess(corrections, board, &BY_PAIR);
        correction_learn(corrections, board, error, random_below(&random, MAX_DEPTH * ONE_PLY));
        int after = correction_guess(corrections, board, &BY_PAIR);
        ck_assert(after >= min_int(before, error) && after <= max_int(before, error));
        ck_assert_int_lt(abs(after), 2 * SCORE_SCALE);
        if (random_below(&random, 4) == 0) {
            board_play(board, random_empty_point(board, &random));
        }
    }
    board_destroy(board);
    free(corrections);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("corrections", (const TTest *[]){an_error_is_expected_again_after_the_same_moves,
                                                     each_colour_learns_for_itself,
                                                     a_deep_search_teaches_more_than_a_shallow_one,
                                                     a_guess_moves_towards_each_error_and_stays_small, NULL});
}

#include "search/history.h"
#include "search/score.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const Parameters BY_POINT = {.history_weight = 1000};
static const Parameters BY_SHAPES = {.history_shapes = 1000};
static const Parameters COUNTER = {.counter_bonus = 100};
static const Parameters FOLLOW_UP = {.follow_up_bonus = 100};

// After `h8 i9 h9 a1`, h10 cut off and g8 did not.
static int bonus_after(const char *moves, const char *move, const Parameters *parameters) {
    History *history = calloc(1, sizeof *history);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, "h8 i9 h9 a1");
    history_update(history, board, point_named("h10"), &(Point){point_named("g8")}, 1, 4 * ONE_PLY);
    list_position(board, RULE_FREESTYLE, 15, moves);
    int bonus = history_bonus(history, board, parameters, point_named(move));
    board_destroy(board);
    free(history);
    return bonus;
}

START_TEST(a_point_keeps_its_history_for_its_colour) {
    ck_assert_int_gt(bonus_after("b2 c3", "h10", &BY_POINT), 0);
    ck_assert_int_lt(bonus_after("b2 c3", "g8", &BY_POINT), 0);
    ck_assert_int_eq(bonus_after("b2", "h10", &BY_POINT), 0);
}
END_TEST

START_TEST(the_history_by_shapes_outlasts_far_stones_only) {
    ck_assert_int_gt(bonus_after("h9 o1 h8 i9", "h10", &BY_SHAPES), 0);
    ck_assert_int_lt(bonus_after("h9 o1 h8 i9", "g8", &BY_SHAPES), 0);
    ck_assert_int_eq(bonus_after("h8 i9 h9 h7", "h10", &BY_SHAPES), 0);
}
END_TEST

START_TEST(a_counter_follows_the_last_move_and_a_follow_up_the_one_before) {
    ck_assert_int_eq(bonus_after("b2 a1", "h10", &COUNTER), 100);
    ck_assert_int_eq(bonus_after("b2 a1", "h10", &FOLLOW_UP), 0);
    ck_assert_int_eq(bonus_after("h9 b2", "h10", &COUNTER), 0);
    ck_assert_int_eq(bonus_after("h9 b2", "h10", &FOLLOW_UP), 100);
}
END_TEST

START_TEST(no_run_of_results_takes_a_bonus_past_its_weight) {
    Random random = {1};
    History *history = calloc(1, sizeof *history);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    const Point moves[2] = {point_named("h8"), point_named("h9")};
    int largest = 0;
    for (int round = 0; round < 2000; round++) {
        const int best = round / 200 % 2;
        history_update(history, board, moves[best], &moves[!best], 1,
                       random_below(&random, MAX_DEPTH * ONE_PLY));
        for (int i = 0; i < 2; i++) {
            largest = max_int(largest, abs(history_bonus(history, board, &BY_POINT, moves[i])));
            largest = max_int(largest, abs(history_bonus(history, board, &BY_SHAPES, moves[i])));
        }
    }
    ck_assert_int_eq(largest, 1000);
    board_destroy(board);
    free(history);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("history",
                    (const TTest *[]){a_point_keeps_its_history_for_its_colour,
                                      the_history_by_shapes_outlasts_far_stones_only,
                                      a_counter_follows_the_last_move_and_a_follow_up_the_one_before,
                                      no_run_of_results_takes_a_bonus_past_its_weight, NULL});
}

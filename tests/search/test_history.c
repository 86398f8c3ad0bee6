#include "search/history.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const Parameters WEIGHTS = {.history_weight = 1000, .history_rate = 500};
static const Parameters COUNTER = {.counter_bonus = 100};
static const Parameters FOLLOW_UP = {.follow_up_bonus = 100};

static int bonus_of(const History *history, const Board *board, const Parameters *parameters, Point move) {
    MoveKey key = key_make(0, move);
    history_adjust(history, board, parameters, &key, 1);
    ck_assert_int_eq(key_point(key), move);
    return key_logit(key);
}

static const char LEARNED[] = "h8 i9 h9 a1";

// In the position LEARNED, h10 cut off, which the policy had rated `lead` above g8.
static int bonus_by_lead(int lead, const char *moves, const char *move, const Parameters *parameters) {
    History *history = calloc(1, sizeof *history);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    const MoveKey keys[] = {key_make(lead, point_named("h10")), key_make(0, point_named("g8"))};
    list_position(board, RULE_FREESTYLE, 15, LEARNED);
    history_update(history, board, parameters, point_named("h10"), keys, 2, 4 * ONE_PLY);
    list_position(board, RULE_FREESTYLE, 15, moves);
    int bonus = bonus_of(history, board, parameters, point_named(move));
    board_destroy(board);
    free(history);
    return bonus;
}

static int bonus_after(const char *moves, const char *move, const Parameters *parameters) {
    return bonus_by_lead(0, moves, move, parameters);
}

START_TEST(a_point_keeps_its_history_for_its_colour) {
    ck_assert_int_gt(bonus_after("b2 c3", "h10", &WEIGHTS), 0);
    ck_assert_int_lt(bonus_after("b2 c3", "g8", &WEIGHTS), 0);
    ck_assert_int_eq(bonus_after("b2 c3", "g9", &WEIGHTS), 0);
    ck_assert_int_eq(bonus_after("b2", "h10", &WEIGHTS), 0);
}
END_TEST

START_TEST(a_history_counts_for_more_the_more_alike_the_position_is) {
    const int same_moves = bonus_after(LEARNED, "h10", &WEIGHTS);
    const int same_last_move = bonus_after("h9 i9 h8 a1", "h10", &WEIGHTS);
    const int same_shapes = bonus_after("h9 i9 h8 o1", "h10", &WEIGHTS);
    const int same_point = bonus_after("h9 j10 h8 h7", "h10", &WEIGHTS);
    ck_assert_int_gt(same_moves, same_last_move);
    ck_assert_int_gt(same_last_move, same_shapes);
    ck_assert_int_gt(same_shapes, same_point);
    ck_assert_int_eq(bonus_after("h8 o1 b2 i9 h9 a1", "h10", &WEIGHTS), same_moves);
}
END_TEST

START_TEST(a_cut_off_teaches_as_much_as_it_surprises) {
    const int unforeseen = bonus_by_lead(-2 * LOGIT_SCALE, LEARNED, "h10", &WEIGHTS);
    const int even = bonus_by_lead(0, LEARNED, "h10", &WEIGHTS);
    const int likely = bonus_by_lead(LOGIT_SCALE, LEARNED, "h10", &WEIGHTS);
    ck_assert(unforeseen > even && even > likely && likely > 0);
    ck_assert_double_eq_tol(bonus_by_lead(0, LEARNED, "g8", &WEIGHTS), -even, even / 100.0);
    ck_assert_int_eq(bonus_by_lead(8 * LOGIT_SCALE, LEARNED, "h10", &WEIGHTS), 0);
    ck_assert_int_eq(bonus_by_lead(8 * LOGIT_SCALE, LEARNED, "g8", &WEIGHTS), 0);
}
END_TEST

START_TEST(a_counter_follows_the_last_move_and_a_follow_up_the_one_before) {
    ck_assert_int_eq(bonus_after("b2 a1", "h10", &COUNTER), 100);
    ck_assert_int_eq(bonus_after("b2 a1", "h10", &FOLLOW_UP), 0);
    ck_assert_int_eq(bonus_after("h9 b2", "h10", &COUNTER), 0);
    ck_assert_int_eq(bonus_after("h9 b2", "h10", &FOLLOW_UP), 100);
}
END_TEST

// Even at the highest rate, and where the move that cuts off is never foreseen.
START_TEST(no_run_of_results_takes_a_bonus_past_its_weights) {
    const Parameters fastest = {.history_weight = 1000, .history_rate = 1600};
    Random random = {1};
    History *history = calloc(1, sizeof *history);
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, LEARNED);
    const Point moves[2] = {point_named("h10"), point_named("g8")};
    int largest = 0;
    for (int round = 0; round < 2000; round++) {
        const int best = round / 200 % 2;
        const MoveKey keys[] = {key_make(-random_below(&random, 8 * LOGIT_SCALE), moves[best]),
                                key_make(0, moves[!best])};
        history_update(history, board, &fastest, moves[best], keys, 2,
                       random_below(&random, MAX_DEPTH * ONE_PLY));
        for (int i = 0; i < 2; i++) {
            largest = max_int(largest, abs(bonus_of(history, board, &fastest, moves[i])));
        }
    }
    ck_assert_int_eq(largest, 8000);
    board_destroy(board);
    free(history);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("history",
                    (const TTest *[]){a_point_keeps_its_history_for_its_colour,
                                      a_history_counts_for_more_the_more_alike_the_position_is,
                                      a_cut_off_teaches_as_much_as_it_surprises,
                                      a_counter_follows_the_last_move_and_a_follow_up_the_one_before,
                                      no_run_of_results_takes_a_bonus_past_its_weights, NULL});
}

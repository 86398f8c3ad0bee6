// The clock, the table and the options.
#include "base/random.h"
#include "engine/rule.h"
#include "eval/evaluator.h"
#include "player/options.h"
#include "search/time_manager.h"
#include "search/transposition_table.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

static TimePlan plan_for(int64_t turn, int64_t match, int64_t left) {
    Options options;
    options_init(&options);
    options.limits.timeout_turn = turn;
    options.limits.timeout_match = match;
    options.limits.time_left = left;
    return time_plan(&options.limits, &options.parameters, 25, 200);
}

START_TEST(special_times_mean_what_the_protocol_says) {
    ck_assert_int_eq(plan_for(0, 0, NOT_SET).limit_us, 0);
    ck_assert_int_eq(plan_for(5000, 180000, -20).limit_us, 0);
    ck_assert_int_eq(plan_for(5000, 180000, INT64_MIN + 1).limit_us, 0);
    ck_assert_int_eq(plan_for(UNLIMITED_TIME, 0, UNLIMITED_TIME).limit_us, INT64_MAX);
    ck_assert_int_eq(plan_for(INT64_MAX, INT64_MAX, INT64_MAX).limit_us, INT64_MAX);
    ck_assert_int_gt(plan_for(1000, 0, UNLIMITED_TIME).limit_us, 900000);
    ck_assert_int_lt(plan_for(NOT_SET, 0, NOT_SET).limit_us, 5000000);
    ck_assert_int_lt(plan_for(30000, 1000, NOT_SET).limit_us, 500000);
}
END_TEST

START_TEST(no_game_runs_out_of_time) {
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        Options options;
        options_init(&options);
        options.limits.timeout_turn = 1 + random_below(&random, 30000);
        int64_t left_us = 1000 * (int64_t)(500 + random_below(&random, 200000));
        bool punctual = true;
        // Every move takes all that it may, and a millisecond more.
        for (int empty = 400; empty > 0; empty -= 2) {
            options.limits.time_left = left_us / 1000;
            TimePlan plan = time_plan(&options.limits, &options.parameters, 400 - empty, empty);
            left_us -= plan.limit_us + 1000;
            punctual = punctual && plan.limit_us < 1000 * options.limits.timeout_turn && left_us > 0;
        }
        ck_assert_msg(punctual, "round %d", round);
    }
}
END_TEST

START_TEST(unstable_positions_get_more_time) {
    Options options;
    options_init(&options);
    const Parameters *parameters = &options.parameters;
    const TimePlan plan = plan_for(30000, 180000, 100000);
    const Stability settled = {.stable_iterations = 8, .rivals_share = 0.2};
    const Stability doubts[] = {{.stable_iterations = 0, .rivals_share = 0.2},
                                {.stable_iterations = 8, .rivals_share = 0.9},
                                {.stable_iterations = 8, .rivals_share = 0.2, .score_drop = 200}};
    const double factor = time_factor(parameters, settled);
    ck_assert(time_has_thought_enough(&plan, plan.target_us, factor));
    for (size_t i = 0; i < sizeof doubts / sizeof *doubts; i++) {
        ck_assert_double_gt(time_factor(parameters, doubts[i]), 2 * factor);
    }
    const Stability all = {.stable_iterations = 0, .rivals_share = 0.9, .score_drop = 200};
    ck_assert(!time_has_thought_enough(&plan, plan.target_us, time_factor(parameters, all)));
}
END_TEST

START_TEST(a_lead_of_either_side_gets_more_time_up_to_a_bound) {
    Options options;
    options_init(&options);
    double factors[4];
    for (int i = 0; i < 4; i++) {
        const int score = (int[]){0, 300, 3000, 6000}[i];
        factors[i] = time_factor(&options.parameters, (Stability){.score = score});
        ck_assert_double_eq(time_factor(&options.parameters, (Stability){.score = -score}), factors[i]);
    }
    ck_assert(factors[0] < factors[1] && factors[1] < factors[2] && factors[2] == factors[3]);
}
END_TEST

START_TEST(the_share_grows_into_the_middle_game_and_no_further) {
    Options options;
    options_init(&options);
    options.limits.timeout_match = 120000;
    options.limits.time_increment = 1; // no reserve that depends on the empty points
    int64_t targets[4];
    for (int i = 0; i < 4; i++) {
        const int stones = (int[]){5, 30, 80, 150}[i];
        targets[i] = time_plan(&options.limits, &options.parameters, stones, 400 - stones).target_us;
    }
    ck_assert(targets[0] < targets[1] && targets[1] < targets[2]);
    ck_assert_int_eq(targets[2], targets[3]);
}
END_TEST

START_TEST(the_table_keeps_entries_for_one_game) {
    TranspositionTable table = {0};
    TtEntry entry;
    const uint64_t hash = random_mix(7);
    ck_assert(tt_prepare(&table, 1 << 20, 1000));
    ck_assert(!tt_probe(&table, hash, 0, &entry));
    tt_store(&table, hash, 4,
             (TtEntry){point_at(25, 25), SCORE_WIN - 9, -321, CALM_RISK, MAX_DEPTH * ONE_PLY, BOUND_LOWER});
    ck_assert(tt_probe(&table, hash, 2, &entry));
    ck_assert(entry.move == point_at(25, 25) && entry.evaluation == -321 &&
              entry.depth == MAX_DEPTH * ONE_PLY);
    ck_assert(entry.bound == BOUND_LOWER && entry.score == SCORE_WIN - 7);

    // Not even when the game counter comes round again.
    int found = 0;
    for (int game = 0; game < 1 << 16; game++) {
        tt_new_game(&table);
        found += !tt_prepare(&table, 1 << 20, 1000) || tt_probe(&table, hash, 2, &entry);
    }
    ck_assert_int_eq(found, 0);
    tt_free(&table);
}
END_TEST

START_TEST(the_table_returns_every_field_as_it_was_stored) {
    TranspositionTable table = {0};
    Random random = {11};
    for (int round = 0; round < 2000; round++) {
        ck_assert(tt_prepare(&table, 1 << 20, 1000));
        // The first rounds have the extremes.
        int evaluation =
            round < 2 ? round * 2 * MAX_EVALUATION : random_below(&random, 2 * MAX_EVALUATION + 1);
        TtEntry stored = {.move = random_below(&random, POINT_COUNT),
                          .score = random_below(&random, 2 * SCORE_WIN + 1) - SCORE_WIN,
                          .evaluation = evaluation - MAX_EVALUATION,
                          .risk = random_below(&random, MAX_RISK + 1),
                          .depth = random_below(&random, MAX_DEPTH * ONE_PLY + 1),
                          .bound = (Bound)random_below(&random, BOUND_EXACT + 1)};
        TtEntry found;
        uint64_t hash = random_next(&random);
        tt_store(&table, hash, 0, stored);
        ck_assert(tt_probe(&table, hash, 0, &found));
        ck_assert(found.move == stored.move && found.score == stored.score && found.bound == stored.bound);
        ck_assert(found.evaluation == stored.evaluation && found.risk == stored.risk &&
                  found.depth == stored.depth);
    }
    tt_free(&table);
}
END_TEST

START_TEST(options_take_good_values_and_name_bad_ones) {
    Options options;
    Error error;
    options_init(&options);
    for (const Option *option = OPTIONS; option->name; option++) {
        ck_assert_msg(option->type != OPTION_NUMBER || option->initial == NOT_SET ||
                          (option->initial >= option->minimum && option->initial <= option->maximum),
                      "%s", option->name);
    }
    ck_assert(options_assign(&options, "Max-Node=9000000000", &error) &&
              options.limits.max_node == 9000000000);
    ck_assert(options_assign(&options, "rule=Renju", &error) && options.rule == RULE_RENJU);

    static const char *const bad[][2] = {
        {"max_node=99999999999999999999", "within 64 bits"},
        {"max_node=12x", "whole number"},
        {"thread_num=65", "at most 64"},
        {"evaluation=best", "classic, pattern, network"},
        {"max_nod=1", "no option \"max_nod\""},
        {"max_node", "needs a value"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        ck_assert(!options_assign(&options, bad[i][0], &error));
        assert_contains(error.text, bad[i][1]);
    }
    ck_assert(options.limits.max_node == 9000000000 && options.search.thread_num == 1);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("search parts",
                    (const TTest *[]){
                        special_times_mean_what_the_protocol_says, no_game_runs_out_of_time,
                        unstable_positions_get_more_time, a_lead_of_either_side_gets_more_time_up_to_a_bound,
                        the_share_grows_into_the_middle_game_and_no_further,
                        the_table_keeps_entries_for_one_game, the_table_returns_every_field_as_it_was_stored,
                        options_take_good_values_and_name_bad_ones, NULL});
}

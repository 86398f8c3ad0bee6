#include "base/file.h"
#include "engine/symmetry.h"
#include "eval/network/accumulator.h"
#include "tests/support/opinions.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

START_TEST(catching_up_matches_a_fresh_start_in_any_mirror_image) {
    Random random = {1};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *image = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < EVALUATION_COUNT * RULE_COUNT; round++) {
        Evaluation evaluation = round % EVALUATION_COUNT;
        Rule rule = ALL_RULES[round / EVALUATION_COUNT];
        Evaluator *running = evaluator_create(evaluation, rule, NULL);
        board_reset(board, rule, MAX_SIDE - round, 12 + round);
        for (int step = 0; step < 400; step++) {
            if (step % 3 == 0 && board->ply > 0) {
                board_undo(board);
                evaluator_revisit(running, board);
            }
            wander(board, &random);
            uint64_t seen = opinion_and_risk(running, board);
            if (step % 10 == 0) {
                Evaluator *fresh = evaluator_create(evaluation, rule, NULL);
                symmetry_apply_to_board(step / 10 % 8, board, image);
                ck_assert_msg(opinion_and_risk(fresh, image) == seen, "round %d, step %d", round, step);
                evaluator_destroy(fresh);
            }
        }
        evaluator_destroy(running);
    }
    board_destroy(board);
    board_destroy(image);
}
END_TEST

// Each of these positions has so many forcing points that their units soon fill the evaluator's memory.
START_TEST(a_long_line_of_crowded_positions_is_judged_alike_on_the_way_back) {
    enum { FIRST_PLY = 170, PLIES = 60 };
    Random random = {9};
    Board *board = board_create(RULE_FREESTYLE, MAX_SIDE, MAX_SIDE);
    Evaluator *running = evaluator_create(EVALUATION_NETWORK, RULE_FREESTYLE, NULL);
    uint64_t seen[PLIES];
    int forcing_points = 0;
    while (board->ply < FIRST_PLY) {
        board_play(board, random_empty_point(board, &random));
    }
    for (int i = 0; i < PLIES; i++) {
        PointList forcing;
        inputs_list_forcing(&forcing, board);
        forcing_points += forcing.count;
        seen[i] = opinion_and_risk(running, board);
        board_play(board, random_empty_point(board, &random));
    }
    ck_assert_int_gt(forcing_points, 2 * FORCING_PAIR_COUNT);
    for (int i = PLIES - 1; i >= 0; i--) {
        Evaluator *fresh = evaluator_create(EVALUATION_NETWORK, RULE_FREESTYLE, NULL);
        board_undo(board);
        ck_assert_uint_eq(opinion_and_risk(fresh, board), seen[i]);
        ck_assert_uint_eq(opinion_and_risk(running, board), seen[i]);
        evaluator_destroy(fresh);
    }
    evaluator_destroy(running);
    board_destroy(board);
}
END_TEST

START_TEST(one_evaluator_follows_walls_and_new_board_sizes) {
    Random random = {3};
    Board *board = board_create(RULE_STANDARD, 15, 15);
    for (Evaluation evaluation = 0; evaluation < EVALUATION_COUNT; evaluation++) {
        Evaluator *running = evaluator_create(evaluation, RULE_STANDARD, NULL);
        for (int step = 0; step < 240; step++) {
            if (step % 30 == 0) {
                int width = 12 + random_below(&random, MAX_SIDE - 11);
                board_reset(board, RULE_STANDARD, width, 12 + random_below(&random, MAX_SIDE - 11));
            }
            wander(board, &random);
            if (step % 3 == 0) {
                board_place(board, random_empty_point(board, &random), WALL);
            }
            uint64_t seen = opinion_and_risk(running, board);
            if (step % 5 == 4) {
                Evaluator *fresh = evaluator_create(evaluation, RULE_STANDARD, NULL);
                ck_assert_msg(opinion_and_risk(fresh, board) == seen, "%s, step %d",
                              EVALUATION_NAMES[evaluation], step);
                evaluator_destroy(fresh);
            }
        }
        evaluator_destroy(running);
    }
    board_destroy(board);
}
END_TEST

START_TEST(four_levels_of_risk_double_the_drop) {
    for (int risk = 0; risk <= MAX_RISK; risk++) {
        double drop = LEAST_DROP * exp2((double)risk / LEVELS_PER_DOUBLING);
        ck_assert_double_eq_tol(risk_drop(risk), drop, 0.02 * drop);
    }
}
END_TEST

START_TEST(classic_ranks_shapes_in_tiers) {
    static const char *const rising[] = {"OXX", "XX", "OXXX", "XXX", "OXXXX", "XXXX"};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Evaluator *classic = evaluator_create(EVALUATION_CLASSIC, RULE_FREESTYLE, NULL);
    int previous = -MAX_EVALUATION;
    for (size_t i = 0; i < sizeof rising / sizeof *rising; i++) {
        draw_position(board, RULE_FREESTYLE, BLACK, 5, 7, rising[i]);
        int score = classic->score(classic, board);
        ck_assert_msg(score > previous, "%s scores %d", rising[i], score);
        previous = score;
    }
    // One open three outweighs four open twos.
    draw_position(board, RULE_FREESTYLE, BLACK, 2, 2, "OO.....OO/////...XXX/////OO.....OO");
    ck_assert_int_gt(classic->score(classic, board), 0);
    evaluator_destroy(classic);
    board_destroy(board);
}
END_TEST

START_TEST(embedded_weights_are_whole_and_small) {
    size_t total = 0;
    for (Evaluation evaluation = EVALUATION_PATTERN; evaluation < EVALUATION_COUNT; evaluation++) {
        for (int i = 0; i < RULE_COUNT; i++) {
            Error error;
            const Weights *weights = weights_embedded(evaluation, ALL_RULES[i]);
            ck_assert_msg(weights_check(weights, weights_size(weights), &error), "%s", error.text);
            ck_assert(weights->evaluation == evaluation && weights->rule == weights_rule(ALL_RULES[i]));
            total += weights->rule == ALL_RULES[i] ? weights_size(weights) : 0;
        }
    }
    ck_assert_uint_le(total, 12000000);
}
END_TEST

static void assert_load_fails(const Buffer *file, Evaluation evaluation, const char *cause) {
    Error error;
    ck_assert(file_write("weights.bin", file, &error));
    ck_assert_ptr_null(weights_load("weights.bin", evaluation, &error));
    assert_contains(error.text, cause);
}

START_TEST(bad_weight_files_are_refused_by_name) {
    workbench_enter();
    const Weights *good = weights_embedded(EVALUATION_PATTERN, RULE_FREESTYLE);
    Buffer file = {0};
    buffer_add_bytes(&file, good, weights_size(good));
    assert_load_fails(&file, EVALUATION_NETWORK, "for the evaluation pattern, but network is chosen");
    file.bytes[1000] ^= 1;
    assert_load_fails(&file, EVALUATION_PATTERN, "checksum");
    file.length--;
    assert_load_fails(&file, EVALUATION_PATTERN, "shorter");
    file.bytes[offsetof(Weights, version)] = 99;
    assert_load_fails(&file, EVALUATION_PATTERN, "weight format 99");
    file.length = 0;
    assert_load_fails(&file, EVALUATION_PATTERN, "not a Sente weight file");
    buffer_free(&file);
}
END_TEST

START_TEST(a_damaged_shape_is_refused) {
    workbench_enter();
    Weights *weights = weights_create(EVALUATION_NETWORK, RULE_FREESTYLE, FORMAT_3_SHAPE);
    const Buffer file = {.bytes = (char *)weights, .length = weights_size(weights)};
    weights_seal(weights);
    weights->shape.hidden = 96;
    assert_load_fails(&file, EVALUATION_NETWORK, "checksum");
    weights_seal(weights);
    assert_load_fails(&file, EVALUATION_NETWORK, "kind or shape");
    weights->shape.pooling = 2;
    weights_seal(weights);
    assert_load_fails(&file, EVALUATION_NETWORK, "unknown pooling 2");
    weights->shape.channels = 48;
    weights_seal(weights);
    assert_load_fails(&file, EVALUATION_NETWORK, "channels must be a multiple of 32");
    weights_destroy(weights);
}
END_TEST

START_TEST(only_pattern_weights_are_read_in_version_1) {
    workbench_enter();
    for (Evaluation evaluation = EVALUATION_PATTERN; evaluation < EVALUATION_COUNT; evaluation++) {
        const Weights *good = weights_embedded(evaluation, RULE_RENJU);
        Buffer file = {0};
        Error error;
        buffer_add_bytes(&file, good, weights_size(good));
        file.bytes[offsetof(Weights, version)] = 1;
        ck_assert(file_write("old.bin", &file, &error));
        Weights *loaded = weights_load("old.bin", evaluation, &error);
        if (evaluation == EVALUATION_PATTERN) {
            ck_assert_mem_eq(loaded->payload, good->payload, good->payload_size);
        } else {
            ck_assert_ptr_null(loaded);
            assert_contains(error.text, "weight format 1");
        }
        weights_destroy(loaded);
        buffer_free(&file);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("evaluators",
                    (const TTest *[]){catching_up_matches_a_fresh_start_in_any_mirror_image,
                                      a_long_line_of_crowded_positions_is_judged_alike_on_the_way_back,
                                      one_evaluator_follows_walls_and_new_board_sizes,

                                      a_damaged_shape_is_refused, four_levels_of_risk_double_the_drop,
                                      classic_ranks_shapes_in_tiers, embedded_weights_are_whole_and_small,
                                      bad_weight_files_are_refused_by_name,
                                      only_pattern_weights_are_read_in_version_1, NULL});
}

#include "base/file.h"
#include "engine/symmetry.h"
#include "eval/network/simd/kernels.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A checksum of the score and of every empty point's logit, whatever their order.
static uint64_t opinion(Evaluator *evaluator, const Board *board) {
    PointSet everywhere = {0};
    PointList moves;
    int logits[MAX_STONES];
    set_invert(&everywhere);
    list_from_set(&moves, board, &everywhere);
    evaluator->policy(evaluator, board, &moves, logits);
    uint64_t sum = random_mix((uint64_t)evaluator->score(evaluator, board) + 12345);
    for (int i = 0; i < moves.count; i++) {
        sum += random_mix((uint64_t)logits[i]);
    }
    return sum;
}

static uint64_t opinion_and_risk(Evaluator *evaluator, const Board *board) {
    int risk = evaluator_risk(evaluator, board);
    ck_assert(risk >= 0 && risk <= MAX_RISK);
    return opinion(evaluator, board) + (uint64_t)risk;
}

// Plays or takes back a few moves, as a search would.
static void wander(Board *board, Random *random) {
    for (int steps = random_below(random, 4); steps > 0 && board->ply > 0; steps--) {
        board_undo(board);
    }
    for (int steps = random_below(random, 6); steps > 0 && board->empty_count > 1; steps--) {
        board_play(board, random_below(random, 20) ? random_empty_point(board, random) : PASS);
    }
}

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

START_TEST(every_instruction_set_gives_the_same_bits) {
    const Kernels *kernels[MAX_KERNELS];
    int count = kernels_list(kernels);
    ck_assert(kernels[count - 1] == kernels_scalar());

    // Random weights drive every sum past its limits; the embedded ones stay within them.
    Random random = {2};
    Weights *noise = weights_create(EVALUATION_NETWORK, RULE_RENJU);
    for (uint32_t i = 0; i < noise->payload_size; i++) {
        noise->payload[i] = (char)random_next(&random);
    }
    Board *board = board_create(RULE_RENJU, 15, 15);
    for (int round = 0; round < 2 * (count - 1); round++) {
        const NetworkWeights *weights = weights_for(EVALUATION_NETWORK, RULE_RENJU, round % 2 ? noise : NULL);
        Evaluator *oracle = network_create(weights, RULE_RENJU, kernels_scalar());
        Evaluator *fast = network_create(weights, RULE_RENJU, kernels[round / 2]);
        board_reset(board, RULE_RENJU, 20, 20);
        for (int step = 0; step < 200; step++) {
            wander(board, &random);
            ck_assert_msg(opinion_and_risk(fast, board) == opinion_and_risk(oracle, board), "%s",
                          kernels[round / 2]->name);
        }
        evaluator_destroy(oracle);
        evaluator_destroy(fast);
    }
    board_destroy(board);
    free(noise);
}
END_TEST

static uint64_t opinions_of_renju(const Weights *weights) {
    Random random = {5};
    Board *board = board_create(RULE_RENJU, 15, 15);
    Evaluator *evaluator = evaluator_create(EVALUATION_NETWORK, RULE_RENJU, weights);
    uint64_t sum = 0;
    for (int step = 0; step < 30; step++) {
        wander(board, &random);
        sum += opinion_and_risk(evaluator, board);
    }
    evaluator_destroy(evaluator);
    board_destroy(board);
    return sum;
}

// The score and the logits hear one hidden unit, which is fed by the board or by its bias alone.
static uint64_t opinions_through(int unit, Colour colour, bool by_bias) {
    Weights *weights = weights_create(EVALUATION_NETWORK, RULE_RENJU);
    NetworkWeights *network = (NetworkWeights *)weights->payload;
    NetworkSide *side = &network->sides[colour];
    memset(network->rings, 40, sizeof network->rings);
    side->hidden[CHANNELS / 2 - 1][unit][1] = by_bias ? 0 : 1 << WEIGHT_BITS;
    for (int situation = 0; situation < SITUATION_COUNT; situation++) {
        side->hidden_bias[situation][unit] = by_bias ? HEAD_SCALE : 0;
    }
    side->value.narrow[unit / 2][0][unit % 2] = side->value.output[0] = 1 << WEIGHT_BITS;
    side->policy[unit / 2][0][unit % 2] = side->signal_policy[unit / 2][0][unit % 2] = 1 << WEIGHT_BITS;
    uint64_t sum = opinions_of_renju(weights);
    free(weights);
    return sum;
}

START_TEST(only_hidden_units_without_input_are_skipped) {
    Weights *blank = weights_create(EVALUATION_NETWORK, RULE_RENJU);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (int by_bias = 0; by_bias < 2; by_bias++) {
            uint64_t expected = opinions_through(0, colour, by_bias);
            ck_assert_uint_ne(expected, opinions_of_renju(blank));
            ck_assert_uint_eq(opinions_through(NARROW - 1, colour, by_bias), expected);
            ck_assert_uint_eq(opinions_through(NARROW, colour, by_bias), expected);
            ck_assert_uint_eq(opinions_through(HIDDEN - 1, colour, by_bias), expected);
        }
    }
    free(blank);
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
    ck_assert_uint_le(total, 4000000);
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
    file.bytes[offsetof(Weights, version)] = 9;
    assert_load_fails(&file, EVALUATION_PATTERN, "weight format 9");
    file.length = 0;
    assert_load_fails(&file, EVALUATION_PATTERN, "not a Sente weight file");
    buffer_free(&file);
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
        free(loaded);
        buffer_free(&file);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "evaluators",
        (const TTest *[]){
            catching_up_matches_a_fresh_start_in_any_mirror_image,
            one_evaluator_follows_walls_and_new_board_sizes, every_instruction_set_gives_the_same_bits,
            only_hidden_units_without_input_are_skipped, four_levels_of_risk_double_the_drop,
            classic_ranks_shapes_in_tiers, embedded_weights_are_whole_and_small,
            bad_weight_files_are_refused_by_name, only_pattern_weights_are_read_in_version_1, NULL});
}

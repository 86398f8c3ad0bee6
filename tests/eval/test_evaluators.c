#include "base/file.h"
#include "engine/symmetry.h"
#include "eval/network/accumulator.h"
#include "eval/network/network.h"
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

// Every width that has code of its own.
static const NetworkShape SHAPES[] = {{32, 8, 32, 32}, {64, 16, 64, 32}, {96, 8, 96, 64}, {128, 16, 256, 96}};

enum { SHAPE_CASES = sizeof SHAPES / sizeof *SHAPES };

// Large noise drives every sum past its limits. Small noise stays within them, so that every weight counts.
static Weights *noise_network(Rule rule, NetworkShape shape, bool large, Random *random) {
    Weights *weights = weights_create(EVALUATION_NETWORK, rule, shape);
    for (uint32_t i = 0; i < weights->payload_size; i += 2) {
        int16_t word = (int16_t)(large ? (int)(random_next(random) & 0xFFFF) : random_below(random, 61) - 30);
        memcpy(weights->payload + i, &word, sizeof word);
    }
    return weights;
}

START_TEST(every_instruction_set_gives_the_same_bits) {
    const Kernels *kernels[MAX_KERNELS];
    int count = kernels_list(kernels) - 1;
    ck_assert(kernels[count] == kernels_scalar());

    Random random = {2};
    Board *board = board_create(RULE_RENJU, 15, 15);
    for (int round = 0; round <= SHAPE_CASES; round++) {
        Weights *noise =
            round < SHAPE_CASES ? noise_network(RULE_RENJU, SHAPES[round], round % 3, &random) : NULL;
        const Weights *weights = weights_for(EVALUATION_NETWORK, RULE_RENJU, noise);
        Evaluator *oracle = network_create(weights, kernels_scalar());
        Evaluator *evaluators[MAX_KERNELS];
        for (int i = 0; i < count; i++) {
            evaluators[i] = network_create(weights, kernels[i]);
        }
        board_reset(board, RULE_RENJU, 20, 20);
        for (int step = 0; step < 200; step++) {
            wander(board, &random);
            uint64_t expected = opinion_and_risk(oracle, board);
            for (int i = 0; i < count; i++) {
                ck_assert_msg(opinion_and_risk(evaluators[i], board) == expected, "%s, round %d",
                              kernels[i]->name, round);
            }
        }
        for (int i = 0; i < count; i++) {
            evaluator_destroy(evaluators[i]);
        }
        evaluator_destroy(oracle);
        weights_destroy(noise);
    }
    board_destroy(board);
}
END_TEST

// The weights belong to the mover, and the kernels' lanes to the colours.
START_TEST(a_network_of_any_shape_judges_both_colours_and_all_images_alike) {
    Random random = {7};
    Board *board = board_create(RULE_STANDARD, 15, 15);
    Board *image = board_create(RULE_STANDARD, 15, 15);
    Board *swapped = board_create(RULE_STANDARD, 15, 15);
    for (int round = 0; round < SHAPE_CASES; round++) {
        Weights *noise = noise_network(RULE_STANDARD, SHAPES[round], false, &random);
        Evaluator *evaluator = evaluator_create(EVALUATION_NETWORK, RULE_STANDARD, noise);
        board_reset(board, RULE_STANDARD, 15, 15);
        for (int step = 0; step < 48; step++) {
            wander(board, &random);
            symmetry_apply_to_board(step % 8, board, image);
            board_undo_to(swapped, 0);
            board_play(swapped, PASS);
            for (int ply = 0; ply < image->ply; ply++) {
                board_play(swapped, image->history[ply].point);
            }
            const uint64_t seen = opinion_and_risk(evaluator, board);
            ck_assert_msg(opinion_and_risk(evaluator, swapped) == seen, "round %d, step %d", round, step);
        }
        evaluator_destroy(evaluator);
        weights_destroy(noise);
    }
    board_destroy(board);
    board_destroy(image);
    board_destroy(swapped);
}
END_TEST

static int class_of(Shape first, Shape second, Shape third) {
    return input_tables()->classes.numbers[first | second << 8 | third << 12];
}

// Weight files depend on these numbers.
START_TEST(a_class_comes_from_the_two_best_lines) {
    ck_assert_int_eq(class_of(SHAPE_SLEEPING_TWO, SHAPE_OPEN_ONE, SHAPE_OVERLINE), 0);
    ck_assert_int_eq(class_of(SHAPE_DEAD, SHAPE_NARROW_TWO, SHAPE_DEAD), 1);
    ck_assert_int_eq(class_of(SHAPE_WIDE_TWO, SHAPE_OPEN_TWO, SHAPE_OPEN_TWO), 2);
    ck_assert_int_eq(class_of(SHAPE_OPEN_TWO, SHAPE_DEAD, SHAPE_SLEEPING_THREE), 4);
    ck_assert_int_eq(class_of(SHAPE_NARROW_THREE, SHAPE_DEAD, SHAPE_DEAD), 6);
    ck_assert_int_eq(class_of(SHAPE_OPEN_TWO, SHAPE_OPEN_THREE, SHAPE_WIDE_SLEEPING_THREE), 8);
    ck_assert_int_eq(class_of(SHAPE_FOUR, SHAPE_SLEEPING_TWO, SHAPE_DEAD), 9);
    ck_assert_int_eq(class_of(SHAPE_FIVE, SHAPE_OPEN_FOUR, SHAPE_FOUR), CLASS_COUNT - 1);
}
END_TEST

typedef struct {
    int64_t sums[2 * MAX_CHANNELS];
    int64_t links[MAX_SIGNALS];
    int sent[POINT_COUNT][DIRECTION_COUNT][2 * MAX_SIGNALS];
} WideSums;

static void add_view(WideSums *wide, const Weights *weights, const Board *board, Point point, Colour view) {
    const NetworkLayout layout = weights_layout(weights);
    const SideLayout *side = &layout.sides[view];
    const int8_t *bytes = (const int8_t *)weights->payload;
    const size_t channels = layout.shape.channels;
    const size_t signals = layout.shape.signals;
    const PointInputs inputs = inputs_read(board, point);
    PointRows rows;
    inputs_to_rows(input_tables(), board, point, &inputs, &rows);
    for (size_t i = 0; i < channels; i++) {
        int sum = bytes[layout.rings + rows.rings[view] * channels + i] +
                  bytes[side->shapes[0] + rows.combinations[view] * channels + i] +
                  bytes[side->shapes[1] + rows.combinations[opponent(view)] * channels + i];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            sum += bytes[layout.windows[direction / 2] + rows.windows[direction][view] * channels + i];
        }
        sum = sum < 0 ? 0 : sum > MAX_ROW_SUM ? MAX_ROW_SUM : sum;
        const int feature = sum * sum / ROW_SCALE;
        wide->sums[view * channels + i] += feature;
        for (int direction = 0; direction < DIRECTION_COUNT && i < signals; direction++) {
            size_t pair = board_shape(board, point, view, direction) * SHAPE_COUNT +
                          board_shape(board, point, opponent(view), direction);
            int gate =
                GATE_SCALE + (side->gates[SENDING] ? bytes[side->gates[SENDING] + pair * signals + i] : 0);
            wide->sent[point][direction][view * signals + i] = feature * gate / GATE_SCALE;
        }
    }
}

// The definition, from the empty board and in 64 bits.
static void find_wide_sums(WideSums *wide, const Weights *weights, const Board *board) {
    static const uint32_t none_active[POINT_COUNT];
    const int lanes = 2 * (int)weights_layout(weights).shape.signals;
    PointList points;
    memset(wide, 0, sizeof *wide);
    inputs_list_changed(&points, board, 0, none_active);
    for (int n = 0; n < 2 * points.count; n++) {
        add_view(wide, weights, board, points.points[n / 2], n % 2);
    }
    for (int n = 0; n < points.count * DIRECTION_COUNT * RANGE_STEPS; n++) {
        const Point point = points.points[n % points.count];
        const int direction = n / points.count % DIRECTION_COUNT;
        const Point other = point + (1 + n / points.count / DIRECTION_COUNT) * direction_step(direction);
        for (int i = 0; i < lanes; i++) {
            wide->links[i / 2] += (int64_t)wide->sent[point][direction][i] * wide->sent[other][direction][i];
        }
    }
}

// Returns the largest sum.
static int64_t check_crowded_boards(const Weights *weights, Random *random) {
    const NetworkShape shape = weights_layout(weights).shape;
    const Kernels *kernels[MAX_KERNELS];
    AccumulatorStack *stack = calloc(1, sizeof *stack);
    char *memory = calloc(1, accumulators_bytes(shape));
    WideSums *wide = malloc(sizeof *wide);
    Board *board = board_create(weights->rule, MIN_SIDE, MIN_SIDE);
    int64_t largest = 0;
    kernels_list(kernels);
    accumulators_init(stack, weights, kernels[0], memory);
    for (int size = MIN_SIDE; size <= MAX_SIDE; size++) {
        board_reset(board, weights->rule, size, size);
        // All at once to begin with, and then move by move.
        for (int stones = 0; stones < size * size / 4; stones++) {
            board_play(board, random_empty_point(board, random));
            if (stones > size * size / 10) {
                accumulators_catch_up(stack, board);
            }
        }
        const Accumulator *accumulator = accumulators_catch_up(stack, board);
        find_wide_sums(wide, weights, board);
        for (uint32_t i = 0; i < 2 * shape.channels; i++) {
            ck_assert_int_eq(accumulator->sums[i], wide->sums[i]);
            ck_assert_int_eq(accumulator->links[i % shape.signals], wide->links[i % shape.signals]);
            largest = wide->sums[i] > largest ? wide->sums[i] : largest;
        }
    }
    board_destroy(board);
    free(wide);
    free(memory);
    free(stack);
    return largest;
}

START_TEST(sums_and_links_are_exact_on_crowded_boards_of_every_size) {
    Random random = {6};
    check_crowded_boards(weights_embedded(EVALUATION_NETWORK, RULE_FREESTYLE), &random);
    Weights *weights = noise_network(RULE_RENJU, SHAPES[1], true, &random);
    check_crowded_boards(weights, &random);
    memset(weights->payload, INT8_MAX, weights->payload_size);
    ck_assert_int_gt(check_crowded_boards(weights, &random), UINT16_MAX);
    weights_destroy(weights);
}
END_TEST

static void assert_layer_fits(const Weights *weights, LayerLayout layer, uint32_t inputs, uint32_t outputs,
                              int largest_input) {
    const int16_t *words = (const int16_t *)(weights->payload + layer.weights);
    for (uint32_t output = 0; output < outputs; output++) {
        int64_t sums[2] = {0, 0};
        for (uint32_t input = 0; input < inputs; input++) {
            int weight = words[2 * (input / 2 * outputs + output) + input % 2];
            sums[weight < 0] += (int64_t)abs(weight) * largest_input;
        }
        ck_assert(sums[0] <= INT32_MAX && sums[1] <= INT32_MAX);
    }
}

START_TEST(no_embedded_layer_can_overflow) {
    for (int i = 0; i < 2 * RULE_COUNT; i++) {
        const Weights *weights = weights_embedded(EVALUATION_NETWORK, ALL_RULES[i / 2]);
        const NetworkLayout layout = weights_layout(weights);
        const NetworkShape shape = layout.shape;
        const SideLayout *side = &layout.sides[i % 2];
        assert_layer_fits(weights, side->hidden, network_input_count(shape), shape.hidden, MAX_INPUT);
        assert_layer_fits(weights, side->value.narrow, shape.hidden, shape.narrow, MAX_HIDDEN);
        assert_layer_fits(weights, side->risk.narrow, shape.hidden, shape.narrow, MAX_HIDDEN);
        assert_layer_fits(weights, side->policy, shape.hidden, 2 * shape.channels, MAX_HIDDEN);
        for (int range = 0; range < RANGE_COUNT; range++) {
            assert_layer_fits(weights, side->signal_policy[range], shape.hidden, 4 * shape.signals,
                              MAX_HIDDEN);
        }
    }
}
END_TEST

// Writes a network of noise in format 3, loads it, and sums its opinions along a seeded walk.
static uint64_t opinions_of_format_3(Rule rule, uint32_t payload_size) {
    Random random = {5};
    Weights *old = calloc(1, sizeof *old + payload_size);
    *old = (Weights){
        {'S', 'E', 'N', 'T', 'E', 'W', 'T', 'S'}, 3, EVALUATION_NETWORK, rule, .payload_size = payload_size};
    for (uint32_t i = 0; i < payload_size; i += 2) {
        int16_t word = (int16_t)(random_below(&random, 61) - 27);
        memcpy(old->payload + i, &word, sizeof word);
    }
    weights_seal(old);
    Error error;
    ck_assert(file_write("old.bin", &(Buffer){.bytes = (char *)old, .length = weights_size(old)}, &error));
    Weights *loaded = weights_load("old.bin", EVALUATION_NETWORK, &error);
    ck_assert_msg(loaded, "%s", error.text);

    Board *board = board_create(rule, 15, 15);
    Evaluator *evaluator = evaluator_create(EVALUATION_NETWORK, rule, loaded);
    uint64_t sum = 0;
    for (int step = 0; step < 40; step++) {
        wander(board, &random);
        sum += opinion_and_risk(evaluator, board);
    }
    evaluator_destroy(evaluator);
    board_destroy(board);
    weights_destroy(loaded);
    free(old);
    return sum;
}

// The sums are those of Sente 0.1.0.
START_TEST(a_network_of_format_3_judges_as_it_did) {
    workbench_enter();
    ck_assert_uint_eq(opinions_of_format_3(RULE_FREESTYLE, 816000), 4275654815369153596U);
    ck_assert_uint_eq(opinions_of_format_3(RULE_RENJU, 1131584), 16311810127749488006U);
}
END_TEST

START_TEST(forty_stones_against_one_are_ahead) {
    Random random = {8};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Evaluator *evaluator = evaluator_create(EVALUATION_NETWORK, RULE_FREESTYLE, NULL);
    for (int round = 0; round < 120; round++) {
        const int size = 15 + round % (MAX_SIDE - 14);
        board_reset(board, RULE_FREESTYLE, size, size);
        board_place(board, random_empty_point(board, &random), WHITE);
        scatter_quietly(board, &random, 40, 100);
        int score = evaluator->score(evaluator, board);
        ck_assert_msg((board->side == BLACK ? score : -score) > 0, "round %d scores %d", round, score);
    }
    evaluator_destroy(evaluator);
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
    file.bytes[offsetof(Weights, version)] = 9;
    assert_load_fails(&file, EVALUATION_PATTERN, "weight format 9");
    file.length = 0;
    assert_load_fails(&file, EVALUATION_PATTERN, "not a Sente weight file");
    buffer_free(&file);
}
END_TEST

START_TEST(a_damaged_shape_is_refused) {
    workbench_enter();
    Weights *weights = weights_create(EVALUATION_NETWORK, RULE_FREESTYLE, SHAPES[0]);
    const Buffer file = {.bytes = (char *)weights, .length = weights_size(weights)};
    weights_seal(weights);
    weights->shape.hidden = 64;
    assert_load_fails(&file, EVALUATION_NETWORK, "checksum");
    weights_seal(weights);
    assert_load_fails(&file, EVALUATION_NETWORK, "kind or shape");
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
    return suite_of(
        "evaluators",
        (const TTest *[]){
            catching_up_matches_a_fresh_start_in_any_mirror_image,
            one_evaluator_follows_walls_and_new_board_sizes, every_instruction_set_gives_the_same_bits,
            a_network_of_any_shape_judges_both_colours_and_all_images_alike,
            a_class_comes_from_the_two_best_lines, sums_and_links_are_exact_on_crowded_boards_of_every_size,
            a_network_of_format_3_judges_as_it_did, no_embedded_layer_can_overflow,
            a_damaged_shape_is_refused, forty_stones_against_one_are_ahead,
            four_levels_of_risk_double_the_drop, classic_ranks_shapes_in_tiers,
            embedded_weights_are_whole_and_small, bad_weight_files_are_refused_by_name,
            only_pattern_weights_are_read_in_version_1, NULL});
}

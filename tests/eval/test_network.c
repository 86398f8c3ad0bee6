// The network's arithmetic, for every shape and instruction set.
#include "base/file.h"
#include "base/integers.h"
#include "engine/symmetry.h"
#include "eval/network/network.h"
#include "eval/network/pooling.h"
#include "tests/support/opinions.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Every width that has code of its own.
static const NetworkShape SHAPES[] = {{32, 8, 32, 32, POOLING_THREATS},
                                      {64, 16, 64, 32, POOLING_LINKS},
                                      {96, 8, 96, 64, POOLING_LINKS},
                                      {128, 16, 256, 96, POOLING_THREATS},
                                      {96, 16, 32, 32, POOLING_THREATS}};

enum { SHAPE_CASES = sizeof SHAPES / sizeof *SHAPES };

// Large noise drives every sum past its limits. Small noise stays within them, so that every weight counts.
static Weights *noise_network(Rule rule, NetworkShape shape, bool large, Random *random) {
    Weights *weights = weights_create(EVALUATION_NETWORK, rule, shape);
    for (uint32_t i = 0; i < weights->payload_size; i += 2) {
        int16_t word = (int16_t)(large ? (int)(random_next(random) & 0xFFFF) : random_below(random, 61) - 30);
        memcpy(weights->payload + i, &word, sizeof word);
    }
    // The threat layers' weights are bytes, of which those words would leave every other at 0 or -1.
    const NetworkLayout layout = weights_layout(weights);
    for (int i = 0; i < 2 * THREAT_LAYERS && !large; i++) {
        const LayerLayout layer = layout.sides[i % 2].threats.layers[i / 2];
        for (size_t byte = layer.weights; byte < layer.bias; byte++) {
            weights->payload[byte] = (char)(random_below(random, 61) - 28);
        }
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
    for (int round = 0; round < 2 * SHAPE_CASES; round++) {
        Weights *noise = noise_network(RULE_STANDARD, SHAPES[round / 2], round % 2, &random);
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
    int64_t threats[THREAT_UNITS];
    int maxima[SECOND_THREAT_UNITS];
    int context[THREAT_UNITS];
    int units[POINT_COUNT][THREAT_UNITS];
    int features[POINT_COUNT][2][MAX_CHANNELS];
    int sent[POINT_COUNT][DIRECTION_COUNT][2 * MAX_SIGNALS];
} WideSums;

static size_t shape_pair(const Board *board, Point point, Colour first, int direction) {
    return board_shape(board, point, first, direction) * SHAPE_COUNT +
           board_shape(board, point, opponent(first), direction);
}

static const int8_t *gates_at(const Weights *weights, size_t table, const Board *board, Point point,
                              Colour view, int direction) {
    return (const int8_t *)weights->payload + table +
           shape_pair(board, point, view, direction) * weights->shape.signals;
}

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
        wide->sums[view * channels + i] += wide->features[point][view][i] = feature;
        for (int direction = 0; direction < DIRECTION_COUNT && i < signals; direction++) {
            const int8_t *gates = gates_at(weights, side->gates[SENDING], board, point, view, direction);
            wide->sent[point][direction][view * signals + i] = feature * (GATE_SCALE + gates[i]) / GATE_SCALE;
        }
    }
}

static int received_at(const WideSums *wide, const Weights *weights, const Board *board, Point point,
                       Colour view, int range, int signal) {
    const size_t table = weights_layout(weights).sides[view].gates[range];
    const int lane = (int)(view * weights->shape.signals) + signal;
    int total = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int sum = 0;
        for (int steps = range * RANGE_STEPS + 1; steps <= (range + 1) * RANGE_STEPS; steps++) {
            sum += wide->sent[point + steps * direction_step(direction)][direction][lane] +
                   wide->sent[point - steps * direction_step(direction)][direction][lane];
        }
        total +=
            sum * (GATE_SCALE + gates_at(weights, table, board, point, view, direction)[signal]) / GATE_SCALE;
    }
    return min_int(total >> RECEIVED_SHIFT, MAX_ROW_SUM);
}

static void list_terms(const WideSums *wide, const Weights *weights, const Board *board, Point point,
                       int *terms) {
    const int channels = (int)weights->shape.channels;
    const int signals = (int)weights->shape.signals;
    for (int i = 0; i < 2 * channels; i++) {
        *terms++ = wide->features[point][(int)board->side ^ i / channels][i % channels];
    }
    for (int i = 0; i < RANGE_COUNT * 4 * signals; i++) {
        const int part = i / signals;
        const Colour view = part % 2 ? opponent(board->side) : board->side;
        const int received = received_at(wide, weights, board, point, view, part / 4, i % signals);
        *terms++ = part & 2 ? received * wide->features[point][view][i % signals] / ROW_SCALE : received;
    }
}

static int saturated(int sum) {
    return clamp_int(sum, INT16_MIN, INT16_MAX);
}

// `weights` are those for the unit's first four inputs.
static int threat_unit(const int *inputs, int count, const int8_t *weights, int width, int context,
                       int bias) {
    int halves[2] = {0, 0};
    for (int i = 0; i < count; i += 2) {
        const int8_t *pair = weights + i / 4 * 4 * width + i % 4;
        const int sum = min_int(inputs[i], MAX_THREAT_INPUT) * pair[0] +
                        min_int(inputs[i + 1], MAX_THREAT_INPUT) * pair[1];
        halves[i / 2 % 2] = saturated(halves[i / 2 % 2] + saturated(sum));
    }
    const int sum = saturated(halves[0] + halves[1]) >> (ROW_BITS + THREAT_WEIGHT_BITS - HEAD_BITS);
    return clamp_int((saturated(sum + context) + bias) >> (HEAD_BITS - ROW_BITS), 0, MAX_ROW_SUM);
}

static int root_of(int64_t sum) {
    return (int)sqrtf((float)((sum + ROOT_OFFSET) * HEAD_SCALE)) - ROOT_OF_OFFSET;
}

static void find_context(WideSums *wide, const Weights *weights, const Board *board) {
    const LayerLayout layer = weights_layout(weights).sides[board->side].threats.context;
    const int16_t *words = (const int16_t *)(weights->payload + layer.weights);
    const int count = 2 * (int)weights->shape.channels;
    for (int unit = 0; unit < THREAT_UNITS; unit++) {
        // The trainer writes no layer whose sum wraps, but noise does.
        uint32_t sum = 0;
        for (int i = 0; i < count; i++) {
            sum += (uint32_t)(root_of(wide->sums[(i + (int)board->side * count / 2) % count]) *
                              words[2 * (i / 2 * THREAT_UNITS + unit) + i % 2]);
        }
        wide->context[unit] = saturated(((int32_t)sum >> WEIGHT_BITS) +
                                        ((const int16_t *)(weights->payload + layer.bias))[unit]);
    }
}

// In GATE_SCALE.
static int message_gate(const Weights *weights, const ThreatLayout *layout, int kind, const Board *board,
                        Point point, int direction, int unit) {
    const int8_t *gates = (const int8_t *)weights->payload + layout->gates[kind];
    return GATE_SCALE + gates[shape_pair(board, point, board->side, direction) * FIRST_THREAT_UNITS + unit];
}

// Messages travel in quarters of a unit's step.
static void list_messages(const WideSums *wide, const Weights *weights, const Board *board, Point point,
                          int *inputs) {
    const ThreatLayout layout = weights_layout(weights).sides[board->side].threats;
    for (int i = 0; i < MESSAGE_KINDS * FIRST_THREAT_UNITS; i++) {
        const int unit = i % FIRST_THREAT_UNITS;
        int total = 0;
        for (int way = 0, quarters = 0; way < 2 * DIRECTION_COUNT; way++) {
            const int step = way % 2 ? -direction_step(way / 2) : direction_step(way / 2);
            for (Point other = point + step; board_contains(board, point_x(other), point_y(other));
                 other += step) {
                quarters += 4 * wide->units[other][unit] *
                            message_gate(weights, &layout, SENDING, board, other, way / 2, unit) / GATE_SCALE;
            }
            if (way % 2) {
                total += quarters *
                         message_gate(weights, &layout, i / FIRST_THREAT_UNITS, board, point, way / 2, unit) /
                         (4 * GATE_SCALE);
                quarters = 0;
            }
        }
        inputs[i] = total >> MESSAGE_SHIFT;
    }
    memcpy(inputs + MESSAGE_KINDS * FIRST_THREAT_UNITS, wide->units[point],
           FIRST_THREAT_UNITS * sizeof *inputs);
}

static void add_threat_units(WideSums *wide, const Weights *weights, const Board *board, Point point,
                             bool second) {
    const LayerLayout layer = weights_layout(weights).sides[board->side].threats.layers[second];
    const int pair = class_pair(&input_tables()->classes, board_shapes(board, point, board->side),
                                board_shapes(board, point, opponent(board->side)));
    const int width = second ? SECOND_THREAT_UNITS : FIRST_THREAT_UNITS;
    const int count = second ? SECOND_THREAT_INPUTS : network_term_count(weights->shape);
    const int16_t *biases = (const int16_t *)(weights->payload + layer.bias) + pair * width;
    int inputs[MAX_TERMS] = {0};
    (second ? list_messages : list_terms)(wide, weights, board, point, inputs);
    for (int i = 0; i < width; i++) {
        const int place = second * FIRST_THREAT_UNITS + i;
        const int unit = wide->units[point][place] =
            threat_unit(inputs, count, (const int8_t *)weights->payload + layer.weights + 4 * i, width,
                        wide->context[place], biases[i]);
        wide->threats[place] += unit * unit / ROW_SCALE;
        wide->maxima[i] = max_int(wide->maxima[i], second * unit);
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
    if (weights->shape.pooling == POOLING_LINKS) {
        return;
    }
    find_context(wide, weights, board);
    for (int n = 0; n < THREAT_LAYERS * points.count; n++) {
        const Point point = points.points[n % points.count];
        if ((board->threats[BLACK][point] | board->threats[WHITE][point]) &
            (THREAT_FOUR | THREAT_THREE | THREAT_FOUL_RISK)) {
            add_threat_units(wide, weights, board, point, n >= points.count);
        }
    }
}

// Returns the largest sum of those that the head reads last: the links or the threat units.
static int64_t check_inputs(AccumulatorStack *stack, const Board *board, const WideSums *wide) {
    const NetworkShape shape = stack->tables.shape;
    const int channels = (int)shape.channels;
    const bool linked = shape.pooling == POOLING_LINKS;
    const int sum_count = network_input_count(shape) - (linked ? 0 : SECOND_THREAT_UNITS);
    int16_t inputs[MAX_INPUTS];
    int64_t largest = 0;
    pooling_list_inputs(stack, board, inputs);
    for (int i = 0; i < sum_count; i++) {
        const int last = i - 2 * channels;
        const int64_t sum =
            last < 0 ? wide->sums[(i + board->side * channels) % (2 * channels)]
            : linked ? wide->links[(last + board->side * shape.signals / 2) % shape.signals] >> LINK_SHIFT
                     : wide->threats[last];
        ck_assert_int_eq(inputs[i], !linked ? root_of(sum) : sum < MAX_INPUT ? sum : MAX_INPUT);
        largest = last >= 0 && sum > largest ? sum : largest;
    }
    for (int i = sum_count; i < network_input_count(shape); i++) {
        ck_assert_int_eq(inputs[i], wide->maxima[i - sum_count] * (HEAD_SCALE / ROW_SCALE));
    }
    return largest;
}

typedef struct {
    int64_t channel; // of the channels' sums
    int64_t pooled;  // of what check_inputs returns
} Largest;

static Largest check_crowded_boards(const Weights *weights, Random *random) {
    const NetworkShape shape = weights_layout(weights).shape;
    const Kernels *kernels[MAX_KERNELS];
    AccumulatorStack *stack = calloc(1, sizeof *stack);
    char *memory = calloc(1, accumulators_bytes(shape));
    WideSums *wide = malloc(sizeof *wide);
    Board *board = board_create(weights->rule, MIN_SIDE, MIN_SIDE);
    Largest largest = {0, 0};
    kernels_list(kernels);
    accumulators_init(stack, weights, kernels[0], memory);
    for (int size = MIN_SIDE; size <= MAX_SIDE; size++) {
        board_reset(board, weights->rule, size, size);
        // All at once to begin with, and then move by move.
        for (int stones = 0; stones < size * size / 3; stones++) {
            if (stones % 16 == 1 && stones < size * size / 10) {
                board_place(board, random_empty_point(board, random), WALL);
            }
            board_play(board, random_empty_point(board, random));
            if (stones > size * size / 10) {
                accumulators_catch_up(stack, board);
            }
        }
        const Accumulator *accumulator = accumulators_catch_up(stack, board);
        find_wide_sums(wide, weights, board);
        for (uint32_t i = 0; i < 2 * shape.channels; i++) {
            ck_assert_int_eq(accumulator->sums[i], wide->sums[i]);
            largest.channel = wide->sums[i] > largest.channel ? wide->sums[i] : largest.channel;
        }
        for (uint32_t i = 0; i < shape.signals && shape.pooling == POOLING_LINKS; i++) {
            ck_assert_int_eq(accumulator->links[i], wide->links[i]);
        }
        const int64_t sum = check_inputs(stack, board, wide);
        largest.pooled = sum > largest.pooled ? sum : largest.pooled;
    }
    board_destroy(board);
    free(wide);
    free(memory);
    free(stack);
    return largest;
}

START_TEST(sums_and_inputs_are_exact_on_crowded_boards_of_every_size) {
    Random random = {6};
    check_crowded_boards(weights_embedded(EVALUATION_NETWORK, RULE_FREESTYLE), &random);
    Weights *small = noise_network(RULE_RENJU, SHAPES[0], false, &random);
    check_crowded_boards(small, &random);
    weights_destroy(small);
    for (int round = 0; round < 2; round++) {
        Weights *weights = noise_network(RULE_RENJU, SHAPES[round ? SHAPE_CASES - 1 : 1], true, &random);
        check_crowded_boards(weights, &random);
        memset(weights->payload, INT8_MAX, weights->payload_size);
        const Largest largest = check_crowded_boards(weights, &random);
        ck_assert_int_gt(largest.channel, UINT16_MAX);
        ck_assert_int_gt(largest.pooled, INT16_MAX);
        weights_destroy(weights);
    }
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
        assert_layer_fits(weights, side->value.narrow, network_branch_input_count(shape), shape.narrow,
                          MAX_HIDDEN);
        assert_layer_fits(weights, side->risk.narrow, network_branch_input_count(shape), shape.narrow,
                          MAX_HIDDEN);
        assert_layer_fits(weights, side->threats.context, 2 * shape.channels, THREAT_UNITS, MAX_INPUT);
        assert_layer_fits(weights, side->threats.policy, shape.hidden, THREAT_UNITS, MAX_HIDDEN);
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

Suite *test_suite(void) {
    return suite_of("network",
                    (const TTest *[]){every_instruction_set_gives_the_same_bits,
                                      a_network_of_any_shape_judges_both_colours_and_all_images_alike,
                                      a_class_comes_from_the_two_best_lines,
                                      sums_and_inputs_are_exact_on_crowded_boards_of_every_size,
                                      a_network_of_format_3_judges_as_it_did, no_embedded_layer_can_overflow,
                                      forty_stones_against_one_are_ahead, NULL});
}

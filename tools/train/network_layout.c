#include "tools/train/network_layout.h"

#include "base/heap.h"

static const float ROW_RATE_SCALE = 1;
static const float FACTOR_RATE_SCALE = 0.5F;
static const float HEAD_RATE_SCALE = 0.7F;

static int add_rows(Model *model, size_t file_offset, int rows, int twin) {
    return model_add(model, (Tensor){file_offset, rows, VIEW_CHANNELS, sizeof(int8_t), ROW_SCALE,
                                     .rate_scale = ROW_RATE_SCALE, .decay = 1, .twin = twin});
}

static int add_factors(Model *model, int rows, float noise) {
    return model_add(model, (Tensor){0, rows, VIEW_CHANNELS, .noise = noise, .rate_scale = FACTOR_RATE_SCALE,
                                     .decay = 0.1F});
}

// What the windows that have a half, or a pair of shapes, in common learn together.
typedef struct {
    int halves;
    int shape_pairs;
} WindowFactors;

static WindowFactors add_window_factors(Model *model, float noise) {
    int halves = add_factors(model, WINDOW_HALVES, noise);
    return (WindowFactors){halves, add_factors(model, SHAPE_COUNT * SHAPE_COUNT, noise)};
}

static void tie_window(Model *model, int table, WindowFactors factors, int number, int shape_pair) {
    // The number is the larger half's triangle plus the smaller half.
    int larger = 0;
    while ((larger + 1) * (larger + 2) / 2 <= number) {
        larger++;
    }
    int smaller = number - larger * (larger + 1) / 2;
    int row = table + number * VIEW_CHANNELS;
    model_tie(model, row, factors.shape_pairs + shape_pair * VIEW_CHANNELS, VIEW_CHANNELS);
    model_tie(model, row, factors.halves + larger * VIEW_CHANNELS, VIEW_CHANNELS);
    model_tie(model, row, factors.halves + smaller * VIEW_CHANNELS, VIEW_CHANNELS);
}

// A diagonal's row is the straight one's plus a difference.
static void lay_out_windows(NetworkLearner *learner) {
    Model *model = &learner->base.model;
    int straight = learner->windows[0] =
        add_rows(model, offsetof(NetworkWeights, windows[0]), WINDOW_COUNT, 0);
    int diagonal = learner->windows[1] =
        add_rows(model, offsetof(NetworkWeights, windows[1]), WINDOW_COUNT, 0);
    WindowFactors common = add_window_factors(model, 0.03F);
    WindowFactors difference = add_window_factors(model, 0.01F);
    Board *board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE));
    bool tied[WINDOW_COUNT] = {false};
    for (unsigned neighbours = 0; neighbours < 1U << 16; neighbours++) {
        uint64_t line = (neighbours & 0xFF) | (neighbours & 0xFF00) << 2;
        int number = learner->input_tables->windows.numbers[neighbours][BLACK];
        if (tied[number]) {
            continue;
        }
        tied[number] = true;
        int shape_pair = (int)patterns_shape(board->patterns, line << 2, BLACK) * SHAPE_COUNT +
                         (int)patterns_shape(board->patterns, line << 2, WHITE);
        tie_window(model, straight, common, number, shape_pair);
        tie_window(model, diagonal, common, number, shape_pair);
        tie_window(model, diagonal, difference, number, shape_pair);
        // Last, or unfolding would pass the diagonal's gradient on to the common factors twice.
        model_tie(model, diagonal + number * VIEW_CHANNELS, straight + number * VIEW_CHANNELS, VIEW_CHANNELS);
    }
    board_destroy(board);
}

// A ring learns with all that have as many stones of either colour.
static void lay_out_rings(NetworkLearner *learner) {
    Model *model = &learner->base.model;
    learner->rings = add_rows(model, offsetof(NetworkWeights, rings), RING_COUNT, 0);
    int stones = add_factors(model, 2, 0.02F);
    bool tied[RING_COUNT] = {false};
    for (unsigned colours = 0; colours < 1U << 2 * RING_POINTS; colours++) {
        int number = learner->input_tables->rings.numbers[colours][BLACK];
        if (tied[number]) {
            continue;
        }
        tied[number] = true;
        for (int place = 0; place < RING_POINTS; place++) {
            int colour = (int)(colours >> 2 * place & 3);
            if (colour < EMPTY) {
                model_tie(model, learner->rings + number * VIEW_CHANNELS, stones + colour * VIEW_CHANNELS,
                          VIEW_CHANNELS);
            }
        }
    }
}

static int add_dense(Model *model, size_t file_offset, int inputs, int width, float noise, int twin) {
    return model_add(model,
                     (Tensor){file_offset, inputs, width, sizeof(int16_t), 1 << WEIGHT_BITS, .paired = true,
                              .noise = noise, .rate_scale = HEAD_RATE_SCALE, .decay = 0.1F, .twin = twin});
}

static int add_plain(Model *model, size_t file_offset, int rows, int width, float scale, float noise,
                     int twin) {
    return model_add(model, (Tensor){file_offset, rows, width, sizeof(int16_t), scale, .noise = noise,
                                     .rate_scale = HEAD_RATE_SCALE, .decay = 0.1F, .twin = twin});
}

static BranchLayout add_branch(Model *model, size_t start, const BranchLayout *twin) {
    BranchLayout branch;
    branch.narrow = add_dense(model, start + offsetof(Branch, narrow), HIDDEN, NARROW, 0.25F, twin->narrow);
    branch.narrow_bias = add_plain(model, start + offsetof(Branch, narrow_bias), 1, NARROW, HEAD_SCALE, 0.1F,
                                   twin->narrow_bias);
    branch.output =
        add_plain(model, start + offsetof(Branch, output), 1, NARROW, 1 << WEIGHT_BITS, 0.3F, twin->output);
    return branch;
}

#define AT(field) (start + offsetof(NetworkSide, field))

static void lay_out_side(Model *model, size_t start, SideLayout *side, const SideLayout *twin) {
    for (int other = 0; other < 2; other++) {
        size_t offset = AT(shapes) + (size_t)other * COMBINATION_COUNT * VIEW_CHANNELS;
        side->shapes[other] = add_rows(model, offset, COMBINATION_COUNT, twin->shapes[other]);
        learner_tie_combinations(model, side->shapes[other], add_factors(model, COMBINATION_FACTORS, 0.08F),
                                 VIEW_CHANNELS);
    }
    side->hidden = add_dense(model, AT(hidden), INPUTS, HIDDEN, 0.12F, twin->hidden);
    side->hidden_bias =
        add_plain(model, AT(hidden_bias), SITUATION_COUNT, HIDDEN, HEAD_SCALE, 0, twin->hidden_bias);
    int common_bias = model_add(model, (Tensor){0, 1, HIDDEN, .rate_scale = HEAD_RATE_SCALE});
    for (int situation = 0; situation < SITUATION_COUNT; situation++) {
        model_tie(model, side->hidden_bias + situation * HIDDEN, common_bias, HIDDEN);
    }
    side->value = add_branch(model, AT(value), &twin->value);
    side->risk = add_branch(model, AT(risk), &twin->risk);
    side->policy = add_dense(model, AT(policy), HIDDEN, CHANNELS, 0.05F, twin->policy);
    side->policy_bias = add_plain(model, AT(policy_bias), 1, CHANNELS, HEAD_SCALE, 0.3F, twin->policy_bias);
    side->signal_policy =
        add_dense(model, AT(signal_policy), HIDDEN, 2 * SIGNALS, 0.02F, twin->signal_policy);
    side->signal_policy_bias =
        add_plain(model, AT(signal_policy_bias), 1, 2 * SIGNALS, HEAD_SCALE, 0.1F, twin->signal_policy_bias);
    side->nearness =
        add_plain(model, AT(nearness), 2 * URGENCY_COUNT, PADDED_NEARNESS, LOGIT_SCALE, 0, twin->nearness);
}

void network_lay_out(NetworkLearner *learner) {
    int sides = side_count(learner->base.model.rule);
    learner->input_tables = input_tables();
    nearness_table_init(&learner->nearness);
    lay_out_windows(learner);
    lay_out_rings(learner);
    for (int side = 0; side < sides; side++) {
        size_t start = sizeof(NetworkWeights) + side * sizeof(NetworkSide);
        lay_out_side(&learner->base.model, start, &learner->sides[side], &learner->sides[BLACK]);
    }
    learner->sides[WHITE] = learner->sides[sides - 1];
}

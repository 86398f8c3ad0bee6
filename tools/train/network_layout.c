#include "tools/train/network_layout.h"

#include "engine/heap.h"

static const float ROW_PACE = 1;
static const float FACTOR_PACE = 0.5F;
static const float HEAD_PACE = 0.7F;

static int add_rows(Model *model, size_t file_offset, int rows, int twin) {
    return model_add(model, (Tensor){file_offset, rows, VIEW_CHANNELS, sizeof(int8_t), ROW_SCALE,
                                     .pace = ROW_PACE, .decay = 1, .twin = twin});
}

static int add_factors(Model *model, int rows, float noise) {
    return model_add(model,
                     (Tensor){0, rows, VIEW_CHANNELS, .noise = noise, .pace = FACTOR_PACE, .decay = 0.1F});
}

// A window learns with all that share one of its halves, or its pair of shapes.
static void lay_out_windows(NetworkLearner *learner) {
    Model *model = &learner->base.model;
    learner->windows = add_rows(model, offsetof(NetworkWeights, windows), WINDOW_COUNT, 0);
    int halves = add_factors(model, WINDOW_HALVES, 0.03F);
    int shape_pairs = add_factors(model, SHAPE_COUNT * SHAPE_COUNT, 0.03F);
    Board *board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE));
    bool tied[WINDOW_COUNT] = {false};
    for (unsigned neighbours = 0; neighbours < 1U << 16; neighbours++) {
        uint64_t line = (neighbours & 0xFF) | (neighbours & 0xFF00) << 2;
        int number = window_numbers(&learner->table, line)[BLACK];
        if (tied[number]) {
            continue;
        }
        tied[number] = true;
        int row = learner->windows + number * VIEW_CHANNELS;
        uint64_t window = line << 2;
        int own = (int)patterns_shape(&board->patterns, window, BLACK);
        int other = (int)patterns_shape(&board->patterns, window, WHITE);
        model_tie(model, row, shape_pairs + (own * SHAPE_COUNT + other) * VIEW_CHANNELS, VIEW_CHANNELS);
        // The number is the larger half's triangle plus the smaller half.
        int larger = 0;
        while ((larger + 1) * (larger + 2) / 2 <= number) {
            larger++;
        }
        model_tie(model, row, halves + larger * VIEW_CHANNELS, VIEW_CHANNELS);
        model_tie(model, row, halves + (number - larger * (larger + 1) / 2) * VIEW_CHANNELS, VIEW_CHANNELS);
    }
    board_destroy(board);
}

static int add_dense(Model *model, size_t file_offset, int width, float noise, int twin) {
    return model_add(model,
                     (Tensor){file_offset, CHANNELS, width, sizeof(int16_t), 1 << WEIGHT_BITS, .paired = true,
                              .noise = noise, .pace = HEAD_PACE, .decay = 0.1F, .twin = twin});
}

static int add_plain(Model *model, size_t file_offset, int rows, int width, float scale, float noise,
                     int twin) {
    return model_add(model, (Tensor){file_offset, rows, width, sizeof(int16_t), scale, .noise = noise,
                                     .pace = HEAD_PACE, .decay = 0.1F, .twin = twin});
}

#define AT(field) (start + offsetof(NetworkSide, field))

static void lay_out_side(Model *model, size_t start, SideLayout *side, const SideLayout *twin) {
    for (int other = 0; other < 2; other++) {
        size_t offset = AT(shapes) + (size_t)other * COMBINATION_COUNT * VIEW_CHANNELS;
        side->shapes[other] = add_rows(model, offset, COMBINATION_COUNT, twin->shapes[other]);
        learner_tie_combinations(model, side->shapes[other], add_factors(model, COMBINATION_FACTORS, 0.08F),
                                 VIEW_CHANNELS);
    }
    side->hidden = add_dense(model, AT(hidden), HIDDEN, 0.12F, twin->hidden);
    side->hidden_bias =
        add_plain(model, AT(hidden_bias), SITUATION_COUNT, HIDDEN, HEAD_SCALE, 0, twin->hidden_bias);
    int common_bias = model_add(model, (Tensor){0, 1, HIDDEN, .pace = HEAD_PACE});
    for (int situation = 0; situation < SITUATION_COUNT; situation++) {
        model_tie(model, side->hidden_bias + situation * HIDDEN, common_bias, HIDDEN);
    }
    side->narrow = add_dense(model, AT(narrow), NARROW, 0.25F, twin->narrow);
    side->narrow_bias = add_plain(model, AT(narrow_bias), 1, NARROW, HEAD_SCALE, 0.1F, twin->narrow_bias);
    side->value = add_plain(model, AT(value), 1, NARROW, 1 << WEIGHT_BITS, 0.3F, twin->value);
    side->policy = add_dense(model, AT(policy), CHANNELS, 0.05F, twin->policy);
    side->policy_bias = add_plain(model, AT(policy_bias), 1, CHANNELS, HEAD_SCALE, 0.3F, twin->policy_bias);
    side->nearness =
        add_plain(model, AT(nearness), 2 * URGENCY_COUNT, PADDED_NEARNESS, RATING_SCALE, 0, twin->nearness);
}

void network_lay_out(NetworkLearner *learner) {
    int sides = side_count(learner->base.model.rule);
    window_table_init(&learner->table);
    lay_out_windows(learner);
    for (int side = 0; side < sides; side++) {
        size_t start = sizeof(NetworkWeights) + side * sizeof(NetworkSide);
        lay_out_side(&learner->base.model, start, &learner->sides[side], &learner->sides[BLACK]);
    }
    learner->sides[WHITE] = learner->sides[sides - 1];
}

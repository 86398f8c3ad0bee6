// Lays out the network's tensors, and says which rows learn from which.
#include "tools/train/network/learner.h"

#include "base/heap.h"
#include "eval/evaluator.h"

static const float ROW_RATE_SCALE = 0.25F;
static const float GATE_RATE_SCALE = 2;
static const float FACTOR_RATE_SCALE = 0.25F;
static const float HEAD_RATE_SCALE = 0.7F;
// Where rules share a tensor, each one's own part learns more slowly, and is held more tightly.
static const float OWN_RATE_SCALE = 0.2F;
static const float OWN_DECAY = 1;

typedef struct {
    NetworkLearner *learner;
    Model *model;
    bool sharing; // the tensors to come are those of a side, and other rules have sides too
    int common_count;
    const Tensor *common[MAX_TENSORS];
    int next_common;
} Builder;

// The first side makes the common tensors, and each later one meets them in the same order.
static const Tensor *add(Builder *builder, Tensor tensor, bool by_channel) {
    Model *model = builder->model;
    const Tensor *common = NULL;
    if (builder->sharing) {
        if (builder->next_common == builder->common_count) {
            builder->learner->by_channel[model->tensor_count] = by_channel;
            builder->common[builder->common_count++] =
                model_add(model, (Tensor){tensor.rows, tensor.width, .noise = tensor.noise,
                                          .rate_scale = tensor.rate_scale, .decay = tensor.decay,
                                          .orthogonal = tensor.orthogonal});
        }
        common = builder->common[builder->next_common++];
        tensor.noise = 0;
        tensor.orthogonal = false;
        tensor.rate_scale *= OWN_RATE_SCALE;
        tensor.decay = OWN_DECAY;
    }
    builder->learner->by_channel[model->tensor_count] = by_channel;
    const Tensor *added = model_add(model, tensor);
    for (int row = 0; common && row < tensor.rows; row++) {
        model_tie(model, added, row, common, row);
    }
    return added;
}

static const Tensor *add_rows(Builder *builder, int rows) {
    int width = (int)builder->learner->base.shape.channels;
    return add(builder,
               (Tensor){rows, width, sizeof(int8_t), ROW_SCALE, .rate_scale = ROW_RATE_SCALE, .decay = 1},
               true);
}

static const Tensor *add_factors(Builder *builder, int rows, float noise) {
    int width = (int)builder->learner->base.shape.channels;
    return add(builder, (Tensor){rows, width, .noise = noise, .rate_scale = FACTOR_RATE_SCALE, .decay = 0.1F},
               true);
}

// What the windows that have a half, or a pair of shapes, in common learn together.
typedef struct {
    const Tensor *halves;
    const Tensor *shape_pairs;
} WindowFactors;

static WindowFactors add_window_factors(Builder *builder, float noise) {
    const Tensor *halves = add_factors(builder, WINDOW_HALVES, noise);
    return (WindowFactors){halves, add_factors(builder, SHAPE_COUNT * SHAPE_COUNT, noise)};
}

static void tie_window(Model *model, const Tensor *table, WindowFactors factors, int number, int shape_pair) {
    // The number is the larger half's triangle plus the smaller half.
    int larger = 0;
    while ((larger + 1) * (larger + 2) / 2 <= number) {
        larger++;
    }
    model_tie(model, table, number, factors.shape_pairs, shape_pair);
    model_tie(model, table, number, factors.halves, larger);
    model_tie(model, table, number, factors.halves, number - larger * (larger + 1) / 2);
}

// A diagonal's row is the straight one's plus a difference.
static void add_windows(Builder *builder) {
    NetworkLearner *learner = builder->learner;
    const Tensor *straight = learner->windows[0] = add_rows(builder, WINDOW_COUNT);
    const Tensor *diagonal = learner->windows[1] = add_rows(builder, WINDOW_COUNT);
    WindowFactors common = add_window_factors(builder, 0.03F);
    WindowFactors difference = add_window_factors(builder, 0.01F);
    const Patterns *patterns = patterns_for(RULE_FREESTYLE);
    bool tied[WINDOW_COUNT] = {false};
    for (unsigned neighbours = 0; neighbours < 1U << 16; neighbours++) {
        uint64_t line = (neighbours & 0xFF) | (neighbours & 0xFF00) << 2;
        int number = learner->input_tables->windows.numbers[neighbours][BLACK];
        if (tied[number]) {
            continue;
        }
        tied[number] = true;
        int shape_pair = (int)patterns_shape(patterns, line << 2, BLACK) * SHAPE_COUNT +
                         (int)patterns_shape(patterns, line << 2, WHITE);
        tie_window(builder->model, straight, common, number, shape_pair);
        tie_window(builder->model, diagonal, difference, number, shape_pair);
        model_tie(builder->model, diagonal, number, straight, number);
    }
}

// A ring learns with all that have as many stones of either colour.
static void add_rings(Builder *builder) {
    NetworkLearner *learner = builder->learner;
    learner->rings = add_rows(builder, RING_COUNT);
    const Tensor *stones = add_factors(builder, 2, 0.02F);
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
                model_tie(builder->model, learner->rings, number, stones, colour);
            }
        }
    }
}

static const Tensor *add_plain(Builder *builder, int rows, int width, float scale, float noise) {
    return add(builder,
               (Tensor){rows, width, sizeof(int16_t), scale, .noise = noise, .rate_scale = HEAD_RATE_SCALE,
                        .decay = 0.1F},
               false);
}

// With more than one row of biases, each is tied to a common one.
static Layer add_layer(Builder *builder, Tensor weights, int bias_rows, float bias_noise) {
    weights.orthogonal = true;
    weights.rate_scale = HEAD_RATE_SCALE;
    // Orthogonal steps never shrink, so only the decay bounds the weights.
    weights.decay = 1;
    Layer layer = {.weights = add(builder, weights, false)};
    layer.centring = layer.bias = add_plain(builder, bias_rows, weights.width, HEAD_SCALE, bias_noise);
    if (bias_rows > 1) {
        layer.centring = add(builder, (Tensor){1, weights.width, .rate_scale = HEAD_RATE_SCALE}, false);
        for (int row = 0; row < bias_rows; row++) {
            model_tie(builder->model, layer.bias, row, layer.centring, 0);
        }
    }
    Model *model = builder->model;
    for (int row = 0; row < weights.rows; row++) {
        model_tie(model, layer.centring, 0, layer.weights, row);
        model->ties[model->tie_count - 1].share = 0;
    }
    return layer;
}

static Tensor word_weights(int inputs, int outputs, int largest_input, float noise) {
    return (Tensor){inputs, outputs, sizeof(int16_t), 1 << WEIGHT_BITS, largest_input, .noise = noise};
}

static Layer add_policy_layer(Builder *builder, uint32_t width, float noise, float bias_noise) {
    const int hidden = (int)builder->learner->base.shape.hidden;
    return add_layer(builder, word_weights(hidden, (int)width, MAX_HIDDEN, noise), 1, bias_noise);
}

static Branch add_branch(Builder *builder) {
    const NetworkShape shape = builder->learner->base.shape;
    const Tensor weights =
        word_weights(network_branch_input_count(shape), (int)shape.narrow, MAX_HIDDEN, 0.25F);
    const Layer narrow = add_layer(builder, weights, 1, 0.1F);
    return (Branch){narrow, add_plain(builder, 1, weights.width, 1 << WEIGHT_BITS, 0.3F)};
}

static Layer add_signal_policy(Builder *builder) {
    return add_policy_layer(builder, 4 * builder->learner->base.shape.signals, 0.02F, 0.1F);
}

static void add_side(Builder *builder, Side *side) {
    const NetworkShape shape = builder->learner->base.shape;
    for (int other = 0; other < 2; other++) {
        side->shapes[other] = add_rows(builder, COMBINATION_COUNT);
        learner_tie_combinations(builder->model, side->shapes[other],
                                 add_factors(builder, COMBINATION_FACTORS, 0.08F));
    }
    const Tensor hidden = word_weights(network_input_count(shape), (int)shape.hidden, MAX_INPUT, 0.12F);
    side->hidden = add_layer(builder, hidden, SITUATION_COUNT, 0);
    side->value = add_branch(builder);
    side->risk = add_branch(builder);
    side->policy = add_policy_layer(builder, 2 * shape.channels, 0.05F, 0.3F);
    side->signal_policy[CLOSE_RANGE] = add_signal_policy(builder);
    side->nearness = add_plain(builder, 2 * URGENCY_COUNT, PADDED_NEARNESS, LOGIT_SCALE, 0);
}

// Each row is for a pair of `count` things, and learns with all that have the same first, or the same second.
static void tie_pairs(Builder *builder, const Tensor *table, int count, float rate_scale, float noise) {
    const Tensor *factors = add(
        builder, (Tensor){2 * count, table->width, .noise = noise, .rate_scale = rate_scale, .decay = 0.1F},
        false);
    for (int row = 0; row < count * count; row++) {
        model_tie(builder->model, table, row, factors, row / count);
        model_tie(builder->model, table, row, factors, count + row % count);
    }
}

static const Tensor *add_gates(Builder *builder, int width, float rate_scale) {
    return add(
        builder,
        (Tensor){GATE_COUNT, width, sizeof(int8_t), GATE_SCALE, .rate_scale = rate_scale, .decay = 0.1F},
        false);
}

// The receiving gates learn with the sending one.
static void add_signal_gates(Builder *builder, Side *side) {
    const int width = (int)builder->learner->base.shape.signals;
    const Tensor *sending = side->gates[SENDING] = add_gates(builder, width, GATE_RATE_SCALE);
    tie_pairs(builder, sending, SHAPE_COUNT, FACTOR_RATE_SCALE, 0);
    for (int range = 0; range < RANGE_COUNT; range++) {
        side->gates[range] = add_gates(builder, width, GATE_RATE_SCALE);
        for (int row = 0; row < GATE_COUNT; row++) {
            model_tie(builder->model, side->gates[range], row, sending, row);
        }
    }
}

static Layer add_threat_layer(Builder *builder, int inputs, int width, float noise) {
    const Tensor weights = {inputs,           width,         sizeof(int8_t), 1 << THREAT_WEIGHT_BITS,
                            MAX_THREAT_INPUT, .noise = noise};
    const Layer layer = add_layer(builder, weights, CLASS_PAIRS, 0);
    tie_pairs(builder, layer.bias, CLASS_COUNT, FACTOR_RATE_SCALE, 0);
    return layer;
}

static void add_threats(Builder *builder, Threats *threats) {
    const NetworkShape shape = builder->learner->base.shape;
    threats->context =
        add_layer(builder, word_weights(2 * (int)shape.channels, THREAT_UNITS, MAX_INPUT, 0), 1, 0);
    threats->layers[0] = add_threat_layer(builder, network_term_count(shape), FIRST_THREAT_UNITS, 0.15F);
    threats->layers[1] = add_threat_layer(builder, SECOND_THREAT_INPUTS, SECOND_THREAT_UNITS, 0.3F);
    for (int kind = 0; kind < GATE_KINDS; kind++) {
        threats->gates[kind] = add_gates(builder, FIRST_THREAT_UNITS, GATE_RATE_SCALE / 2);
        tie_pairs(builder, threats->gates[kind], SHAPE_COUNT, GATE_RATE_SCALE, kind == SENDING ? 0 : 0.3F);
    }
    threats->policy = add_policy_layer(builder, THREAT_UNITS, 0, 0);
}

// What the networks of format 3 lack.
static void extend_side(Builder *builder, Side *side) {
    add_signal_gates(builder, side);
    side->signal_policy[LONG_RANGE] = add_signal_policy(builder);
    side->class_policy = add_plain(builder, URGENCY_COUNT * CLASS_PAIRS,
                                   network_term_count(builder->learner->base.shape), HEAD_SCALE, 0);
    if (builder->learner->base.shape.pooling == POOLING_THREATS) {
        add_threats(builder, &side->threats);
    }
}

static void add_to_every_side(Builder *builder, void (*add_part)(Builder *builder, Side *side)) {
    const int first_common = builder->common_count;
    for (int i = 0; i < builder->learner->side_count; i++) {
        builder->next_common = first_common;
        add_part(builder, &builder->learner->sides[i]);
    }
}

Learner *network_learner_create(NetworkShape shape, const Rule *rules, int rule_count) {
    NetworkLearner *learner = heap_allocate(1, sizeof *learner);
    learner->base = (Learner){.evaluation = EVALUATION_NETWORK,
                              .shape = shape,
                              .scratch_bytes = network_scratch_bytes(),
                              .study = network_study,
                              .transfer = network_transfer,
                              .prepare = network_prepare,
                              .finish = network_finish};
    learner->input_tables = input_tables();
    nearness_table_init(&learner->nearness);
    for (int i = 0; i < rule_count; i++) {
        learner->side_of[rules[i]][BLACK] = learner->side_count;
        learner->side_count += side_count(rules[i]);
        learner->side_of[rules[i]][WHITE] = learner->side_count - 1;
    }
    // Checkpoints hold the tensors in this order.
    Builder builder = {.learner = learner, .model = &learner->base.model};
    add_windows(&builder);
    add_rings(&builder);
    builder.sharing = rule_count > 1;
    add_to_every_side(&builder, add_side);
    learner->base.version_2_size = learner->base.model.size;
    add_to_every_side(&builder, extend_side);
    model_begin(&learner->base.model);
    return &learner->base;
}

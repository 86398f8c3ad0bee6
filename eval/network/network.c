#include "eval/network/network.h"

#include "eval/network/pooling.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Evaluator base;
    const char *payload;
    NetworkLayout layout;
    NearnessTable nearness;
    int threat_logits[POINT_COUNT]; // zeros, except during a call for the policy
    AccumulatorStack stack;
    char memory[]; // for the stack
} Network;

static const int16_t *tensor_at(const Network *network, size_t offset) {
    return (const int16_t *)(network->payload + offset);
}

static void multiply_hidden(const int16_t *hidden, int count, int16_t *restrict products) {
    for (const int16_t *end = hidden + count; hidden < end;
         hidden += UNIT_BLOCK, products += FACTOR_DISTANCE) {
        for (int i = 0; i < FACTOR_DISTANCE; i++) {
            products[i] = (int16_t)min_int(hidden[i] * hidden[FACTOR_DISTANCE + i] >> HEAD_BITS, MAX_HIDDEN);
        }
    }
}

static const int16_t *find_hidden(Network *network, const Board *board) {
    Accumulator *accumulator = accumulators_catch_up(&network->stack, board);
    if (!accumulator->has_hidden) {
        const NetworkShape shape = network->layout.shape;
        const LayerLayout layer = network->layout.sides[board->side].hidden;
        _Alignas(CACHE_LINE) int16_t inputs[MAX_INPUTS];
        pooling_list_inputs(&network->stack, board, inputs);
        network->stack.kernels->dense(inputs, network_input_count(shape), tensor_at(network, layer.weights),
                                      tensor_at(network, layer.bias) +
                                          feature_situation(board) * (int)shape.hidden,
                                      (int)shape.hidden, true, accumulator->hidden);
        if (shape.pooling == POOLING_THREATS) {
            multiply_hidden(accumulator->hidden, (int)shape.hidden, accumulator->hidden + shape.hidden);
        }
        accumulator->has_hidden = true;
    }
    return accumulator->hidden;
}

// Applies one of the policy's layers to the hidden units of the board's position.
static void apply_layer(Network *network, const Board *board, LayerLayout layer, int width, int16_t *output) {
    const int16_t *hidden = find_hidden(network, board);
    network->stack.kernels->dense(hidden, (int)network->layout.shape.hidden,
                                  tensor_at(network, layer.weights), tensor_at(network, layer.bias), width,
                                  false, output);
}

// In HEAD_SCALE.
static int branch_output(Network *network, const Board *board, const BranchLayout *branch) {
    const int width = (int)network->layout.shape.narrow;
    const int16_t *output = tensor_at(network, branch->output);
    int16_t narrow[MAX_UNITS];
    network->stack.kernels->dense(find_hidden(network, board),
                                  network_branch_input_count(network->layout.shape),
                                  tensor_at(network, branch->narrow.weights),
                                  tensor_at(network, branch->narrow.bias), width, true, narrow);
    uint32_t sum = 0;
    for (int first = 0; first < width; first += UNIT_BLOCK) {
        for (int i = 0; i < UNIT_BLOCK; i++) {
            sum += (uint32_t)(narrow[first + i] * output[first + i]);
        }
    }
    return (int32_t)sum >> WEIGHT_BITS;
}

static int network_score(Evaluator *evaluator, const Board *board) {
    Network *network = (Network *)evaluator;
    int logit = branch_output(network, board, &network->layout.sides[board->side].value);
    return evaluation_clamp(logit * SCORE_SCALE / HEAD_SCALE);
}

static int network_risk(Evaluator *evaluator, const Board *board) {
    Network *network = (Network *)evaluator;
    int doublings = branch_output(network, board, &network->layout.sides[board->side].risk);
    int risk =
        (risk_usual(board) * HEAD_SCALE + doublings * LEVELS_PER_DOUBLING + HEAD_SCALE / 2) / HEAD_SCALE;
    return risk < 0 ? 0 : risk > MAX_RISK ? MAX_RISK : risk;
}

static void find_policy_weights(Network *network, const Board *board, int16_t weights[MAX_TERMS]) {
    const SideLayout *side = &network->layout.sides[board->side];
    const int channels = (int)network->layout.shape.channels;
    const int signals = (int)network->layout.shape.signals;
    apply_layer(network, board, side->policy, 2 * channels, weights);
    for (int range = 0; range < RANGE_COUNT; range++) {
        int16_t *terms = weights + 2 * channels + range * 4 * signals;
        if (side->signal_policy[range].weights) {
            apply_layer(network, board, side->signal_policy[range], 4 * signals, terms);
        } else {
            memset(terms, 0, sizeof *terms * 4 * signals);
        }
    }
    if (board->side == WHITE) {
        terms_swap_views(weights, network->layout.shape);
    }
}

// Adds what the threat units give to the moves that have them.
static void add_threat_logits(Network *network, const Board *board, const PointList *moves, int *logits) {
    const Forcing forcing = network->stack.top->forcing;
    _Alignas(CACHE_LINE) int16_t weights[THREAT_UNITS];
    apply_layer(network, board, network->layout.sides[board->side].threats.policy, THREAT_UNITS, weights);
    network->stack.kernels->signals->threat_dot(forcing, weights, network->threat_logits);
    for (int i = 0, count = moves->count; i < count; i++) {
        logits[i] = (int32_t)((uint32_t)logits[i] + (uint32_t)network->threat_logits[moves->points[i]]);
    }
    for (int n = 0; n < forcing.count; n++) {
        network->threat_logits[forcing_point(forcing, n)] = 0;
    }
}

static void network_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    Network *network = (Network *)evaluator;
    const int urgency = feature_urgency(board);
    _Alignas(CACHE_LINE) int16_t weights[MAX_TERMS];
    find_policy_weights(network, board, weights);
    network->stack.kernels->signals->policy_dot(&network->stack.tables, board, weights, urgency, moves,
                                                logits);
    if (network->stack.top->forcing.count) {
        add_threat_logits(network, board, moves, logits);
    }

    const int16_t *nearness =
        tensor_at(network, network->layout.sides[board->side].nearness) + urgency * 2 * PADDED_NEARNESS;
    const uint8_t *last = nearness_to(&network->nearness, board_recent_move(board, 1));
    const uint8_t *before_last = nearness_to(&network->nearness, board_recent_move(board, 2));
    // Two loops, since the first can then be vectorised.
    const int count = moves->count;
    for (int i = 0; i < count; i++) {
        int logit = logits[i] / (ROW_SCALE * HEAD_SCALE / LOGIT_SCALE);
        logits[i] = logit > INT16_MAX ? INT16_MAX : logit < INT16_MIN ? INT16_MIN : logit;
    }
    for (int i = 0; i < count; i++) {
        logits[i] +=
            nearness[last[moves->points[i]]] + nearness[PADDED_NEARNESS + before_last[moves->points[i]]];
    }
}

// An update may have skipped this position. Each further move from it would then repeat the way here.
static void network_revisit(Evaluator *evaluator, const Board *board) {
    AccumulatorStack *stack = &((Network *)evaluator)->stack;
    if (stack->top->ply > board->ply) {
        accumulators_catch_up(stack, board);
    }
}

size_t network_bytes(const Weights *weights) {
    return sizeof(Network) + accumulators_bytes(weights_layout(weights).shape);
}

Evaluator *network_create(const Weights *weights, const Kernels *kernels) {
    Network *network = calloc(1, network_bytes(weights));
    if (!network) {
        return NULL;
    }
    network->base = (Evaluator){network_score, network_policy, network_risk, network_revisit};
    network->payload = weights->payload;
    network->layout = weights_layout(weights);
    nearness_table_init(&network->nearness);
    accumulators_init(&network->stack, weights, kernels, network->memory);
    return &network->base;
}

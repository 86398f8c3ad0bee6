#include "eval/network/network.h"

#include "eval/network/accumulator.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Evaluator base;
    const char *payload;
    NetworkLayout layout;
    NearnessTable nearness;
    AccumulatorStack stack;
    int16_t *class_weights; // as the kernels take them, for each side to move and urgency
    char memory[];          // for those, and for the stack
} Network;

static const int16_t *tensor_at(const Network *network, size_t offset) {
    return (const int16_t *)(network->payload + offset);
}

// Applies a layer to the hidden units of the board's position.
static void apply_layer(Network *network, const Board *board, LayerLayout layer, int width, bool clipped,
                        int16_t *output) {
    const int16_t *hidden = accumulators_hidden(&network->stack, board);
    network->stack.kernels->dense(hidden, (int)network->layout.shape.hidden,
                                  tensor_at(network, layer.weights), tensor_at(network, layer.bias), width,
                                  clipped, output);
}

// In HEAD_SCALE.
static int branch_output(Network *network, const Board *board, const BranchLayout *branch) {
    const int width = (int)network->layout.shape.narrow;
    const int16_t *output = tensor_at(network, branch->output);
    int16_t narrow[MAX_UNITS];
    apply_layer(network, board, branch->narrow, width, true, narrow);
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

// From the mover's view and then the waiter's to Black's and then White's.
static void swap_views(int16_t *views, int width) {
    for (int first = 0; first < width; first += SIGNAL_BLOCK) {
        int16_t kept[SIGNAL_BLOCK];
        memcpy(kept, views + first, sizeof kept);
        memcpy(views + first, views + width + first, sizeof kept);
        memcpy(views + width + first, kept, sizeof kept);
    }
}

static void swap_terms(int16_t *weights, NetworkShape shape) {
    swap_views(weights, (int)shape.channels);
    for (uint32_t part = 0; part < RANGE_COUNT * 2; part++) {
        swap_views(weights + 2 * (shape.channels + part * shape.signals), (int)shape.signals);
    }
}

static void find_policy_weights(Network *network, const Board *board, int16_t weights[MAX_TERMS]) {
    const SideLayout *side = &network->layout.sides[board->side];
    const int channels = (int)network->layout.shape.channels;
    const int signals = (int)network->layout.shape.signals;
    apply_layer(network, board, side->policy, 2 * channels, false, weights);
    for (int range = 0; range < RANGE_COUNT; range++) {
        int16_t *terms = weights + 2 * channels + range * 4 * signals;
        if (side->signal_policy[range].weights) {
            apply_layer(network, board, side->signal_policy[range], 4 * signals, false, terms);
        } else {
            memset(terms, 0, sizeof *terms * 4 * signals);
        }
    }
    if (board->side == WHITE) {
        swap_terms(weights, network->layout.shape);
    }
}

static int16_t *class_row(const Network *network, Colour mover, int urgency, int pair) {
    return network->class_weights + (((size_t)mover * URGENCY_COUNT + urgency) * CLASS_PAIRS + pair) *
                                        network_term_count(network->layout.shape);
}

static void arrange_class_weights(Network *network, Colour mover) {
    const size_t table = network->layout.sides[mover].class_policy;
    const size_t terms = network_term_count(network->layout.shape);
    for (int n = 0; table && n < URGENCY_COUNT * CLASS_PAIRS; n++) {
        const int pair = n % CLASS_PAIRS;
        int16_t *row =
            class_row(network, mover, n / CLASS_PAIRS,
                      mover == BLACK ? pair : pair % CLASS_COUNT * CLASS_COUNT + pair / CLASS_COUNT);
        memcpy(row, tensor_at(network, table) + n * terms, terms * sizeof *row);
        if (mover == WHITE) {
            swap_terms(row, network->layout.shape);
        }
    }
}

static void network_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    Network *network = (Network *)evaluator;
    const int urgency = feature_urgency(board);
    _Alignas(CACHE_LINE) int16_t weights[MAX_TERMS];
    find_policy_weights(network, board, weights);
    const bool has_classes = network->layout.sides[board->side].class_policy;
    network->stack.kernels->signals->policy_dot(
        &network->stack.tables, board, weights,
        has_classes ? class_row(network, board->side, urgency, 0) : NULL, moves, logits);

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

Evaluator *network_create(const Weights *weights, const Kernels *kernels) {
    const NetworkLayout layout = weights_layout(weights);
    const size_t class_bytes =
        sizeof(int16_t) * 2 * URGENCY_COUNT * CLASS_PAIRS * network_term_count(layout.shape);
    Network *network =
        calloc(1, sizeof *network + CACHE_LINE + class_bytes + accumulators_bytes(layout.shape));
    if (!network) {
        return NULL;
    }
    network->base = (Evaluator){network_score, network_policy, network_risk, network_revisit};
    network->payload = weights->payload;
    network->layout = layout;
    nearness_table_init(&network->nearness);
    char *memory = cache_aligned(network->memory);
    network->class_weights = (int16_t *)memory;
    arrange_class_weights(network, BLACK);
    arrange_class_weights(network, WHITE);
    accumulators_init(&network->stack, weights, kernels, memory + class_bytes);
    return &network->base;
}

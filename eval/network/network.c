#include "eval/network/network.h"

#include "eval/network/accumulator.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Evaluator base;
    int hidden_width; // the units after these are always zero
    NearnessTable nearness;
    AccumulatorStack stack;
} Network;

// The layer that the value and the policy share.
static const int16_t *hidden_layer(Network *network, const Board *board) {
    Accumulator *accumulator = accumulators_catch_up(&network->stack, board);
    if (!accumulator->has_hidden) {
        const NetworkSide *side = network->stack.tables.sides[board->side];
        int16_t input[INPUTS];
        for (Role role = MOVER; role <= WAITER; role++) {
            int view = (int)(board->side ^ role);
            memcpy(input + role * VIEW_CHANNELS, accumulator->sum.views[view],
                   sizeof accumulator->sum.views[view]);
            for (int i = 0; i < VIEW_LINKS; i++) {
                int link = accumulator->links[view * VIEW_LINKS + i] >> LINK_SHIFT;
                input[CHANNELS + role * VIEW_LINKS + i] = (int16_t)(link < INT16_MAX ? link : INT16_MAX);
            }
        }
        network->stack.kernels->dense(input, INPUTS, (const int16_t *)side->hidden,
                                      side->hidden_bias[feature_situation(board)], HIDDEN,
                                      network->hidden_width, true, accumulator->hidden);
        accumulator->has_hidden = true;
    }
    return accumulator->hidden;
}

// In HEAD_SCALE.
static int branch_output(Network *network, const Board *board, const Branch *branch) {
    int16_t narrow[NARROW];
    network->stack.kernels->dense(hidden_layer(network, board), network->hidden_width,
                                  (const int16_t *)branch->narrow, branch->narrow_bias, NARROW, NARROW, true,
                                  narrow);
    uint32_t sum = 0;
    for (int i = 0; i < NARROW; i++) {
        sum += (uint32_t)(narrow[i] * branch->output[i]);
    }
    return (int32_t)sum >> WEIGHT_BITS;
}

static int network_score(Evaluator *evaluator, const Board *board) {
    Network *network = (Network *)evaluator;
    int logit = branch_output(network, board, &network->stack.tables.sides[board->side]->value);
    return evaluation_clamp(logit * SCORE_SCALE / HEAD_SCALE);
}

static int network_risk(Evaluator *evaluator, const Board *board) {
    Network *network = (Network *)evaluator;
    int doublings = branch_output(network, board, &network->stack.tables.sides[board->side]->risk);
    int risk =
        (risk_usual(board) * HEAD_SCALE + doublings * LEVELS_PER_DOUBLING + HEAD_SCALE / 2) / HEAD_SCALE;
    return risk < 0 ? 0 : risk > MAX_RISK ? MAX_RISK : risk;
}

// From the mover's view and then the waiter's to Black's and then White's.
static inline void order_by_colour(const int16_t *outputs, int view_width, Colour mover, int16_t *black,
                                   int16_t *white) {
    memcpy(black, outputs + (mover ^ BLACK) * view_width, view_width * sizeof *outputs);
    memcpy(white, outputs + (mover ^ WHITE) * view_width, view_width * sizeof *outputs);
}

static void find_policy_weights(Network *network, const Board *board, PolicyWeights *policy) {
    const NetworkSide *side = network->stack.tables.sides[board->side];
    const int16_t *hidden = hidden_layer(network, board);
    int16_t outputs[CHANNELS + 2 * SIGNALS];
    network->stack.kernels->dense(hidden, network->hidden_width, (const int16_t *)side->policy,
                                  side->policy_bias, CHANNELS, CHANNELS, false, outputs);
    network->stack.kernels->dense(hidden, network->hidden_width, (const int16_t *)side->signal_policy,
                                  side->signal_policy_bias, 2 * SIGNALS, 2 * SIGNALS, false,
                                  outputs + CHANNELS);
    order_by_colour(outputs, VIEW_CHANNELS, board->side, policy->features.views[BLACK],
                    policy->features.views[WHITE]);
    order_by_colour(outputs + CHANNELS, VIEW_SIGNALS, board->side, policy->received.channels,
                    policy->received.channels + VIEW_SIGNALS);
    order_by_colour(outputs + CHANNELS + SIGNALS, VIEW_SIGNALS, board->side, policy->echoed.channels,
                    policy->echoed.channels + VIEW_SIGNALS);
}

static void network_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    Network *network = (Network *)evaluator;
    const NetworkSide *side = network->stack.tables.sides[board->side];
    PolicyWeights policy;
    find_policy_weights(network, board, &policy);
    network->stack.kernels->signals->policy_dot(&network->stack.tables, &policy, network->stack.slots, moves,
                                                logits);

    const int16_t(*nearness)[PADDED_NEARNESS] = side->nearness[feature_urgency(board)];
    const uint8_t *last = nearness_to(&network->nearness, board_recent_move(board, 1));
    const uint8_t *before_last = nearness_to(&network->nearness, board_recent_move(board, 2));
    // Two loops, since the first can then be vectorised.
    const int count = moves->count;
    for (int i = 0; i < count; i++) {
        int logit = logits[i] / (ROW_SCALE * HEAD_SCALE / LOGIT_SCALE);
        logits[i] = logit > INT16_MAX ? INT16_MAX : logit < INT16_MIN ? INT16_MIN : logit;
    }
    for (int i = 0; i < count; i++) {
        logits[i] += nearness[0][last[moves->points[i]]] + nearness[1][before_last[moves->points[i]]];
    }
}

// A pruned network has nothing but zeros behind the first NARROW units of its hidden layer.
static bool is_pruned(const NetworkSide *side) {
    int bits = 0;
    for (int pair = 0; pair < INPUTS / 2; pair++) {
        for (int unit = NARROW; unit < HIDDEN; unit++) {
            bits |= side->hidden[pair][unit][0] | side->hidden[pair][unit][1];
        }
    }
    for (int situation = 0; situation < SITUATION_COUNT; situation++) {
        for (int unit = NARROW; unit < HIDDEN; unit++) {
            bits |= side->hidden_bias[situation][unit];
        }
    }
    return bits == 0;
}

Evaluator *network_create(const NetworkWeights *weights, Rule rule, const Kernels *kernels) {
    Network *network = calloc(1, sizeof *network);
    if (!network) {
        return NULL;
    }
    network->base = (Evaluator){network_score, network_policy, network_risk};
    accumulators_init(&network->stack, weights, rule, kernels);
    network->hidden_width =
        is_pruned(network->stack.tables.sides[BLACK]) && is_pruned(network->stack.tables.sides[WHITE])
            ? NARROW
            : HIDDEN;
    nearness_table_init(&network->nearness);
    return &network->base;
}

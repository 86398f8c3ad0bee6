#include "eval/network/network.h"

#include "eval/network/simd/kernels.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Enough for a long line of play; when they run out, the evaluator starts again from the empty board.
    SLOT_COUNT = 8192,
    MAX_ACCUMULATORS = 256,
    NO_FEATURES = 0, // the slot of the points that have no features: all zero
};

// The state at one earlier position. A layer holds only the points that changed since the one below it.
typedef struct {
    Features sum;
    int32_t links[LINKS];
    int16_t hidden[HIDDEN];
    bool has_hidden;
    uint64_t hash;
    int ply;
    int slot_end;
} Accumulator;

typedef struct {
    Accumulator accumulators[MAX_ACCUMULATORS];
    Features features_by_slot[SLOT_COUNT];
    Signals signals[POINT_COUNT];
    Signals displaced_signals[SLOT_COUNT];
} Stacks;

typedef struct {
    uint16_t point;
    uint8_t colour;
} Stone;

typedef struct {
    Evaluator base;
    const Kernels *kernels;
    Tables tables;
    int hidden_width; // the units after these are always zero
    Stacks *stacks;   // points into `memory`, since calloc does not align to cache lines
    Accumulator *top;
    uint16_t slots[POINT_COUNT]; // where each point's features are
    Displaced displaced[SLOT_COUNT];
    Stone stones[MAX_HISTORY];       // by ply; the board forgets a move before its layer is popped
    PointInputs inputs[POINT_COUNT]; // of the empty points, except at the bottom layer
    InputTables input_tables;
    NearnessTable nearness;
    char memory[sizeof(Stacks) + _Alignof(Stacks)];
} Network;

static void toggle_stones(Network *network, const Accumulator *accumulator) {
    for (int ply = accumulator[-1].ply; ply < accumulator->ply; ply++) {
        Stone stone = network->stones[ply];
        if (stone.point != PASS) {
            inputs_toggle(network->inputs, stone.point, stone.colour);
        }
    }
}

// The first layer looks at the whole board, whose size may be new.
static void update_inputs(Network *network, const Board *board) {
    const Accumulator *accumulator = network->top;
    if (accumulator == network->stacks->accumulators + 1) {
        for (int y = 0; y < board->height; y++) {
            for (int x = 0; x < board->width; x++) {
                network->inputs[point_at(x, y)] = inputs_read(board, point_at(x, y));
            }
        }
        return;
    }
    for (int ply = accumulator[-1].ply; ply < accumulator->ply; ply++) {
        network->stones[ply] =
            (Stone){(uint16_t)board->history[ply].point, (uint8_t)board->history[ply].stone};
    }
    toggle_stones(network, accumulator);
}

static void pop_accumulator(Network *network) {
    Accumulator *accumulator = network->top--;
    Stacks *stacks = network->stacks;
    if (network->top > stacks->accumulators) {
        toggle_stones(network, accumulator);
    }
    for (int place = network->top->slot_end, end = accumulator->slot_end; place < end; place++) {
        Point point = network->displaced[place].point;
        network->slots[point] = network->displaced[place].slot;
        stacks->signals[point] = stacks->displaced_signals[place];
    }
}

static void move_slot(Network *network, Point point, int place, int slot) {
    network->displaced[place].point = (uint16_t)point;
    network->displaced[place].slot = network->slots[point];
    network->slots[point] = (uint16_t)slot;
}

static void push_accumulator(Network *network, const Board *board) {
    const Accumulator *below = network->top++;
    Accumulator *accumulator = network->top;
    accumulator->sum = below->sum;
    accumulator->has_hidden = false;
    accumulator->hash = board->hash;
    accumulator->ply = board->ply;

    update_inputs(network, board);
    PointList changed;
    inputs_list_changed(&changed, board, below->ply, network->slots);
    PointRows rows[MAX_STONES];
    int place = below->slot_end;
    for (int i = 0; i < changed.count; i++, place++) {
        Point point = changed.points[i];
        inputs_to_rows(&network->input_tables, board, point, &network->inputs[point], &rows[i]);
        move_slot(network, point, place, place);
    }
    network->kernels->refresh(&network->tables, rows, below->slot_end, place, &accumulator->sum);

    // A stone has no features.
    for (int ply = below->ply; ply < board->ply; ply++) {
        Point point = board->history[ply].point;
        const Features *old = &network->stacks->features_by_slot[network->slots[point]];
        if (network->slots[point] == NO_FEATURES) {
            continue;
        }
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            for (int i = 0; i < VIEW_CHANNELS; i++) {
                accumulator->sum.views[colour][i] =
                    (int16_t)(accumulator->sum.views[colour][i] - old->views[colour][i]);
            }
        }
        move_slot(network, point, place++, NO_FEATURES);
        list_add(&changed, point);
    }
    accumulator->slot_end = place;
    memcpy(accumulator->links, below->links, sizeof accumulator->links);
    network->kernels->signals->relink(&network->tables, network->slots, &changed,
                                      network->stacks->displaced_signals + below->slot_end,
                                      accumulator->links);
}

// Drops the layers that are not on the way to the board's position, and adds one that goes the rest of it.
static void catch_up(Network *network, const Board *board) {
    Accumulator *bottom = network->stacks->accumulators;
    while (network->top > bottom && (network->top->ply > board->ply ||
                                     network->top->hash != board_hash_at(board, network->top->ply))) {
        pop_accumulator(network);
    }
    if (network->top > bottom && network->top->ply == board->ply) {
        return;
    }
    if (network->top == bottom + MAX_ACCUMULATORS - 1 || network->top->slot_end > SLOT_COUNT - MAX_STONES) {
        while (network->top > bottom) {
            pop_accumulator(network);
        }
    }
    push_accumulator(network, board);
}

// The layer that the value and the policy share.
static const int16_t *hidden_layer(Network *network, const Board *board) {
    catch_up(network, board);
    Accumulator *accumulator = network->top;
    if (!accumulator->has_hidden) {
        const NetworkSide *side = network->tables.sides[board->side];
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
        network->kernels->dense(input, INPUTS, (const int16_t *)side->hidden,
                                side->hidden_bias[feature_situation(board)], HIDDEN, network->hidden_width,
                                true, accumulator->hidden);
        accumulator->has_hidden = true;
    }
    return accumulator->hidden;
}

// In HEAD_SCALE.
static int branch_output(Network *network, const Board *board, const Branch *branch) {
    int16_t narrow[NARROW];
    network->kernels->dense(hidden_layer(network, board), network->hidden_width,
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
    int logit = branch_output(network, board, &network->tables.sides[board->side]->value);
    return evaluation_clamp(logit * SCORE_SCALE / HEAD_SCALE);
}

static int network_risk(Evaluator *evaluator, const Board *board) {
    Network *network = (Network *)evaluator;
    int doublings = branch_output(network, board, &network->tables.sides[board->side]->risk);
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
    const NetworkSide *side = network->tables.sides[board->side];
    const int16_t *hidden = hidden_layer(network, board);
    int16_t outputs[CHANNELS + 2 * SIGNALS];
    network->kernels->dense(hidden, network->hidden_width, (const int16_t *)side->policy, side->policy_bias,
                            CHANNELS, CHANNELS, false, outputs);
    network->kernels->dense(hidden, network->hidden_width, (const int16_t *)side->signal_policy,
                            side->signal_policy_bias, 2 * SIGNALS, 2 * SIGNALS, false, outputs + CHANNELS);
    order_by_colour(outputs, VIEW_CHANNELS, board->side, policy->features.views[BLACK],
                    policy->features.views[WHITE]);
    order_by_colour(outputs + CHANNELS, VIEW_SIGNALS, board->side, policy->received.channels,
                    policy->received.channels + VIEW_SIGNALS);
    order_by_colour(outputs + CHANNELS + SIGNALS, VIEW_SIGNALS, board->side, policy->echoed.channels,
                    policy->echoed.channels + VIEW_SIGNALS);
}

static void network_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    Network *network = (Network *)evaluator;
    const NetworkSide *side = network->tables.sides[board->side];
    PolicyWeights policy;
    find_policy_weights(network, board, &policy);
    network->kernels->signals->policy_dot(&network->tables, &policy, network->slots, moves, logits);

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
    network->kernels = kernels;
    network->tables.shared = weights;
    network->tables.sides[BLACK] = &weights->sides[0];
    network->tables.sides[WHITE] = &weights->sides[side_count(rule) - 1];
    network->hidden_width =
        is_pruned(network->tables.sides[BLACK]) && is_pruned(network->tables.sides[WHITE]) ? NARROW : HIDDEN;
    network->stacks = (Stacks *)(network->memory + -(uintptr_t)network->memory % _Alignof(Stacks));
    network->tables.features_by_slot = network->stacks->features_by_slot;
    network->tables.displaced = network->displaced;
    network->tables.signals = network->stacks->signals;
    network->top = network->stacks->accumulators;
    network->top->slot_end = NO_FEATURES + 1;
    input_tables_init(&network->input_tables);
    nearness_table_init(&network->nearness);
    return &network->base;
}

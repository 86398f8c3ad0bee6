#include "eval/network/network.h"

#include "eval/network/simd/kernels.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Enough for a long line of play; when they run out, the evaluator starts again from the empty board.
    SHELF_SIZE = 8192,
    MAX_LAYERS = 256,
    ASLEEP = 0, // the slot of the points that have no features: all zero
};

// The state at one earlier position. A layer holds only the points that changed since the one below it.
typedef struct {
    Features sum;
    int32_t links[LINKS];
    int16_t hidden[HIDDEN];
    bool has_hidden;
    uint64_t hash;
    int ply;
    int shelf_end;
} Layer;

typedef struct {
    Layer layers[MAX_LAYERS];
    Features shelf[SHELF_SIZE];
    Signals signals[POINT_COUNT];
    Signals displaced_signals[SHELF_SIZE];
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
    Layer *top;
    uint16_t slots[POINT_COUNT]; // where on the shelf each point's features are
    Displaced displaced[SHELF_SIZE];
    Stone stones[MAX_HISTORY];              // by ply; the board forgets a move before its layer is popped
    Surroundings surroundings[POINT_COUNT]; // of the empty points, except at the bottom layer
    Sight sight;
    NearnessTable nearness;
    char memory[sizeof(Stacks) + _Alignof(Stacks)];
} Network;

static void toggle_stones(Network *network, const Layer *layer) {
    for (int ply = layer[-1].ply; ply < layer->ply; ply++) {
        Stone stone = network->stones[ply];
        if (stone.point != PASS) {
            sight_toggle(network->surroundings, stone.point, stone.colour);
        }
    }
}

// The first layer looks at the whole board, whose size may be new.
static void update_surroundings(Network *network, const Board *board) {
    const Layer *layer = network->top;
    if (layer == network->stacks->layers + 1) {
        for (int y = 0; y < board->height; y++) {
            for (int x = 0; x < board->width; x++) {
                network->surroundings[point_at(x, y)] = sight_survey(board, point_at(x, y));
            }
        }
        return;
    }
    for (int ply = layer[-1].ply; ply < layer->ply; ply++) {
        network->stones[ply] =
            (Stone){(uint16_t)board->history[ply].point, (uint8_t)board->history[ply].stone};
    }
    toggle_stones(network, layer);
}

static void pop_layer(Network *network) {
    Layer *layer = network->top--;
    Stacks *stacks = network->stacks;
    if (network->top > stacks->layers) {
        toggle_stones(network, layer);
    }
    for (int place = network->top->shelf_end, end = layer->shelf_end; place < end; place++) {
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

static void push_layer(Network *network, const Board *board) {
    const Layer *below = network->top++;
    Layer *layer = network->top;
    layer->sum = below->sum;
    layer->has_hidden = false;
    layer->hash = board->hash;
    layer->ply = board->ply;

    update_surroundings(network, board);
    PointList changed;
    sight_list_changed(&changed, board, below->ply, network->slots);
    PointRows rows[MAX_STONES];
    int place = below->shelf_end;
    for (int i = 0; i < changed.count; i++, place++) {
        Point point = changed.points[i];
        sight_describe(&network->sight, board, point, &network->surroundings[point], &rows[i]);
        move_slot(network, point, place, place);
    }
    network->kernels->refresh(&network->tables, rows, below->shelf_end, place, &layer->sum);

    // A stone has no features.
    for (int ply = below->ply; ply < board->ply; ply++) {
        Point point = board->history[ply].point;
        const Features *old = &network->stacks->shelf[network->slots[point]];
        if (network->slots[point] == ASLEEP) {
            continue;
        }
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            for (int i = 0; i < VIEW_CHANNELS; i++) {
                layer->sum.views[colour][i] = (int16_t)(layer->sum.views[colour][i] - old->views[colour][i]);
            }
        }
        move_slot(network, point, place++, ASLEEP);
        list_add(&changed, point);
    }
    layer->shelf_end = place;
    memcpy(layer->links, below->links, sizeof layer->links);
    network->kernels->signals->relink(&network->tables, network->slots, &changed,
                                      network->stacks->displaced_signals + below->shelf_end, layer->links);
}

// Drops the layers that are not on the way to the board's position, and adds one that goes the rest of it.
static void catch_up(Network *network, const Board *board) {
    Layer *bottom = network->stacks->layers;
    while (network->top > bottom && (network->top->ply > board->ply ||
                                     network->top->hash != board_hash_at(board, network->top->ply))) {
        pop_layer(network);
    }
    if (network->top > bottom && network->top->ply == board->ply) {
        return;
    }
    if (network->top == bottom + MAX_LAYERS - 1 || network->top->shelf_end > SHELF_SIZE - MAX_STONES) {
        while (network->top > bottom) {
            pop_layer(network);
        }
    }
    push_layer(network, board);
}

// The layer that the value and the policy share.
static const int16_t *hidden_layer(Network *network, const Board *board) {
    catch_up(network, board);
    Layer *layer = network->top;
    if (!layer->has_hidden) {
        const NetworkSide *side = network->tables.sides[board->side];
        int16_t input[INPUTS];
        for (Role role = MOVER; role <= WAITER; role++) {
            int view = (int)(board->side ^ role);
            memcpy(input + role * VIEW_CHANNELS, layer->sum.views[view], sizeof layer->sum.views[view]);
            for (int i = 0; i < VIEW_LINKS; i++) {
                int link = layer->links[view * VIEW_LINKS + i] >> LINK_SHIFT;
                input[CHANNELS + role * VIEW_LINKS + i] = (int16_t)(link < INT16_MAX ? link : INT16_MAX);
            }
        }
        network->kernels->dense(input, INPUTS, (const int16_t *)side->hidden,
                                side->hidden_bias[feature_situation(board)], HIDDEN, network->hidden_width,
                                true, layer->hidden);
        layer->has_hidden = true;
    }
    return layer->hidden;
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

static void find_taste(Network *network, const Board *board, Taste *taste) {
    const NetworkSide *side = network->tables.sides[board->side];
    const int16_t *hidden = hidden_layer(network, board);
    int16_t outputs[CHANNELS + 2 * SIGNALS];
    network->kernels->dense(hidden, network->hidden_width, (const int16_t *)side->policy, side->policy_bias,
                            CHANNELS, CHANNELS, false, outputs);
    network->kernels->dense(hidden, network->hidden_width, (const int16_t *)side->signal_policy,
                            side->signal_policy_bias, 2 * SIGNALS, 2 * SIGNALS, false, outputs + CHANNELS);
    order_by_colour(outputs, VIEW_CHANNELS, board->side, taste->features.views[BLACK],
                    taste->features.views[WHITE]);
    order_by_colour(outputs + CHANNELS, VIEW_SIGNALS, board->side, taste->received.channels,
                    taste->received.channels + VIEW_SIGNALS);
    order_by_colour(outputs + CHANNELS + SIGNALS, VIEW_SIGNALS, board->side, taste->echoed.channels,
                    taste->echoed.channels + VIEW_SIGNALS);
}

static void network_rate(Evaluator *evaluator, const Board *board, const PointList *moves, int *ratings) {
    Network *network = (Network *)evaluator;
    const NetworkSide *side = network->tables.sides[board->side];
    Taste taste;
    find_taste(network, board, &taste);
    network->kernels->signals->match(&network->tables, &taste, network->slots, moves, ratings);

    const int16_t(*nearness)[PADDED_NEARNESS] = side->nearness[feature_urgency(board)];
    const uint8_t *last = nearness_to(&network->nearness, board_recent_move(board, 1));
    const uint8_t *before_last = nearness_to(&network->nearness, board_recent_move(board, 2));
    // Two loops, since the first can then be vectorised.
    const int count = moves->count;
    for (int i = 0; i < count; i++) {
        int rating = ratings[i] / (ROW_SCALE * HEAD_SCALE / RATING_SCALE);
        ratings[i] = rating > INT16_MAX ? INT16_MAX : rating < INT16_MIN ? INT16_MIN : rating;
    }
    for (int i = 0; i < count; i++) {
        ratings[i] += nearness[0][last[moves->points[i]]] + nearness[1][before_last[moves->points[i]]];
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
    network->base = (Evaluator){network_score, network_rate, network_risk};
    network->kernels = kernels;
    network->tables.shared = weights;
    network->tables.sides[BLACK] = &weights->sides[0];
    network->tables.sides[WHITE] = &weights->sides[side_count(rule) - 1];
    network->hidden_width =
        is_pruned(network->tables.sides[BLACK]) && is_pruned(network->tables.sides[WHITE]) ? NARROW : HIDDEN;
    network->stacks = (Stacks *)(network->memory + -(uintptr_t)network->memory % _Alignof(Stacks));
    network->tables.shelf = network->stacks->shelf;
    network->tables.displaced = network->displaced;
    network->tables.signals = network->stacks->signals;
    network->top = network->stacks->layers;
    network->top->shelf_end = ASLEEP + 1;
    sight_init(&network->sight);
    nearness_table_init(&network->nearness);
    return &network->base;
}

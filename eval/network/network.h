// The evaluation `network`. docs/contributors/evaluation.md draws its shape.
#pragma once

#include "eval/evaluator.h"
#include "eval/network/inputs.h"

enum {
    // Each point is described twice, once as each colour sees it.
    VIEW_CHANNELS = 32,
    CHANNELS = 2 * VIEW_CHANNELS,
    // A view's first channels are also signals, which the points up to two steps along each line receive.
    VIEW_SIGNALS = 8,
    SIGNALS = 2 * VIEW_SIGNALS,
    SIGNAL_REACH = 2,
    // A link sums the products of two neighbours' signals over the board, for two channels.
    VIEW_LINKS = VIEW_SIGNALS / 2,
    LINKS = 2 * VIEW_LINKS,
    INPUTS = CHANNELS + LINKS,
    HIDDEN = 64,
    NARROW = 32,
    // A view sums a row for each line's window, one for the ring, and one for each colour's shapes.
    VIEW_ROWS = DIRECTION_COUNT + 1 + 2,
    // Padding keeps every row within one cache line.
    PADDED_NEARNESS = 64,
    PADDED_WINDOWS = WINDOW_COUNT + 1,
    PADDED_RINGS = RING_COUNT + 1,

    // Fixed-point units to 1.0. The sum over the board enters the head as it is, so shrunk by their ratio.
    ROW_BITS = 6,
    ROW_SCALE = 1 << ROW_BITS,
    HEAD_SCALE = 512,
    WEIGHT_BITS = 10,
    // Bits that a link loses on its way into the head, and what a point receives on its way into a logit.
    LINK_SHIFT = 6,
    RECEIVED_SHIFT = 2,
    MAX_ROW_SUM = 127,
    MAX_HIDDEN = 8191,
};

// Turns the hidden layer into one number.
// A dense layer is stored by pairs of inputs, as multiply-add instructions take it.
typedef struct {
    int16_t narrow[HIDDEN / 2][NARROW][2];
    int16_t narrow_bias[NARROW];
    int16_t output[NARROW];
} Branch;

// For one colour: `shapes` when it is the viewer, the rest when it is to move.
typedef struct {
    int8_t shapes[2][COMBINATION_COUNT][VIEW_CHANNELS]; // the viewer's, then the other's
    int16_t hidden[INPUTS / 2][HIDDEN][2];
    int16_t signal_policy[HIDDEN / 2][2 * SIGNALS][2];
    int16_t signal_policy_bias[2 * SIGNALS];
    int16_t hidden_bias[SITUATION_COUNT][HIDDEN];
    Branch value; // the log-odds of winning
    int16_t policy[HIDDEN / 2][CHANNELS][2];
    int16_t policy_bias[CHANNELS];
    int16_t nearness[URGENCY_COUNT][2][PADDED_NEARNESS];
    Branch risk; // doublings of the usual drop
} NetworkSide;

typedef struct {
    int8_t windows[2][PADDED_WINDOWS][VIEW_CHANNELS]; // for rows and columns, then for diagonals
    int8_t rings[PADDED_RINGS][VIEW_CHANNELS];
    NetworkSide sides[];
} NetworkWeights;

typedef struct Kernels Kernels;

// The weights must outlive the evaluator. NULL if memory is short.
Evaluator *network_create(const NetworkWeights *weights, Rule rule, const Kernels *kernels);

// The network's dimensions and number formats, and where its tensors lie in a weight file.
#pragma once

#include "base/text.h"
#include "eval/network/inputs.h"

#include <stddef.h>

// What the head reads of the board, beside each channel's sum: the links, or the threat units. With the
// latter, it reads the root of every sum and some maxima, and its branches read products of hidden units too.
typedef enum { POOLING_LINKS, POOLING_THREATS } Pooling;

// What a weight file may choose.
typedef struct {
    uint32_t channels; // of a view: each point is described twice, once as each colour sees it
    uint32_t signals;  // a view's first channels, which are also sent along the point's lines
    uint32_t hidden;
    uint32_t narrow; // units in the branches for the score and the risk
    uint32_t pooling;
} NetworkShape;

// The shape of every network of format 3.
static const NetworkShape FORMAT_3_SHAPE = {32, 8, 64, 32, POOLING_LINKS};

// Where along its lines a point receives signals from. Links are made at close range only.
enum { CLOSE_RANGE, LONG_RANGE, RANGE_COUNT };

// A line has a gate for what it receives from each range, and then one for what it sends.
enum { SENDING = RANGE_COUNT, GATE_KINDS };

enum {
    // Channels and units come in blocks that fill the widest vector.
    UNIT_BLOCK = 32,
    MAX_CHANNELS = 128,
    MAX_UNITS = 256,
    SIGNAL_BLOCK = 8,
    MAX_SIGNALS = 16,
    // At each forcing point, in two layers.
    FIRST_THREAT_UNITS = 16,
    SECOND_THREAT_UNITS = 32,
    THREAT_UNITS = FIRST_THREAT_UNITS + SECOND_THREAT_UNITS,
    THREAT_LAYERS = 2,
    // The first layer's units are also messages to the other forcing points on their lines. The second layer
    // reads those through each of two gates, and then the point's own units.
    MESSAGE_KINDS = 2,
    SECOND_THREAT_INPUTS = (MESSAGE_KINDS + 1) * FIRST_THREAT_UNITS,
    // Each unit's sum, and the second layer's maxima.
    POOLED_THREATS = THREAT_UNITS + SECOND_THREAT_UNITS,
    MAX_INPUTS = 2 * MAX_CHANNELS + POOLED_THREATS,
    // A hidden unit in the first half of a block is multiplied by the one this far on.
    FACTOR_DISTANCE = UNIT_BLOCK / 2,
    MAX_BRANCH_INPUTS = MAX_UNITS + MAX_UNITS / 2,
    MAX_TERMS = 2 * MAX_CHANNELS + RANGE_COUNT * 4 * MAX_SIGNALS,

    // A range is this many steps each way. A gate scales a signal by the two colours' shapes along its line.
    RANGE_STEPS = 2,
    GATE_COUNT = SHAPE_COUNT * SHAPE_COUNT,
    // A view sums a row for each line's window, one for the ring, and one for each colour's shapes.
    VIEW_ROWS = DIRECTION_COUNT + 1 + 2,
    // Padding aligns every table to a cache line.
    PADDED_NEARNESS = 64,
    PADDED_WINDOWS = WINDOW_COUNT + 1,
    PADDED_RINGS = RING_COUNT + 1,

    // Fixed-point units to 1.0. The sum over the board enters the head as it is, so shrunk by their ratio.
    ROW_BITS = 6,
    ROW_SCALE = 1 << ROW_BITS,
    GATE_BITS = 7,
    GATE_SCALE = 1 << GATE_BITS,
    HEAD_BITS = 9,
    HEAD_SCALE = 1 << HEAD_BITS,
    WEIGHT_BITS = 10,
    THREAT_WEIGHT_BITS = 6,
    // Bits that a link loses on its way into the head, and what a point receives on its way into a logit.
    LINK_SHIFT = 6,
    RECEIVED_SHIFT = 2,
    // A message has two more bits of fraction than a unit, and shrinks to a quarter as it arrives.
    MESSAGE_BITS = 2,
    MESSAGE_SHIFT = 2,
    // A root is of the sum plus 2, which bounds its slope, and less what that gives for a sum of 0.
    ROOT_OFFSET = 2,
    ROOT_OF_OFFSET = 32,
    MAX_ROW_SUM = 127,
    MAX_FEATURE = MAX_ROW_SUM * MAX_ROW_SUM / ROW_SCALE,
    MAX_THREAT_INPUT = UINT8_MAX,
    MAX_INPUT = INT16_MAX,
    MAX_HIDDEN = 8191,
};

_Static_assert(ROOT_OF_OFFSET *ROOT_OF_OFFSET == ROOT_OFFSET * HEAD_SCALE, "the root of nothing is 0");
_Static_assert(MAX_SIGNALS <= POOLED_THREATS, "links are no more inputs than threat units are");
_Static_assert((int)MESSAGE_KINDS == (int)SENDING, "messages have as many kinds of gate as signals");

// The error names the dimension at fault.
bool network_shape_check(NetworkShape shape, Error *error);

// Each view's channels, then the threat units' sums and maxima, or each view's links. A link sums the
// products of neighbours' signals over the board, for two signals.
static inline int network_input_count(NetworkShape shape) {
    return (int)(2 * shape.channels + (shape.pooling == POOLING_LINKS ? shape.signals : POOLED_THREATS));
}

// The hidden units, and then their products.
static inline int network_branch_input_count(NetworkShape shape) {
    return (int)(shape.hidden + (shape.pooling == POOLING_LINKS ? 0 : shape.hidden / 2));
}

// What a move's logit and a point's threat units weigh: each view's channels, and then for each range the
// signals that each view receives, and those times its own.
static inline int network_term_count(NetworkShape shape) {
    return (int)(2 * shape.channels + RANGE_COUNT * 4 * shape.signals);
}

// The rest are byte offsets into the payload. Rows and the threat layers' weights are int8_t, and all else is
// int16_t. A dense layer has 32 bits of inputs side by side, as multiply-add instructions take it:
// [inputs / 2][outputs][2], or [inputs / 4][outputs][4].
typedef struct {
    size_t weights, bias;
} LayerLayout;

// Turns the hidden layer into one number.
typedef struct {
    LayerLayout narrow;
    size_t output;
} BranchLayout;

typedef struct {
    LayerLayout context;               // from the channels' roots to a bias for each unit
    LayerLayout layers[THREAT_LAYERS]; // with a bias for each pair of classes, the mover's first
    size_t gates[GATE_KINDS];          // int8_t[GATE_COUNT][FIRST_THREAT_UNITS], each added to 1.0
    LayerLayout policy;                // from the hidden units to each unit's weight in its point's logit
} ThreatLayout;

// For one colour: `shapes` and `gates` when it is the viewer, the rest when it is to move.
typedef struct {
    size_t shapes[2];         // by combination: the viewer's, then the other's
    size_t gates[GATE_KINDS]; // int8_t[GATE_COUNT][signals], each added to 1.0; 0 if the file has none
    LayerLayout hidden;       // with a bias for each situation
    BranchLayout value;       // the log-odds of winning
    BranchLayout risk;        // doublings of the usual drop
    LayerLayout policy;
    LayerLayout signal_policy[RANGE_COUNT]; // likewise 0
    size_t class_policy;  // [URGENCY_COUNT][CLASS_PAIRS][terms], with the mover's class first; 0 likewise
    ThreatLayout threats; // 0 with links
    size_t nearness;      // [URGENCY_COUNT][2][PADDED_NEARNESS]
} SideLayout;

typedef struct {
    NetworkShape shape;
    size_t windows[2]; // for rows and columns, then for diagonals
    size_t rings;
    SideLayout sides[2]; // the same twice, unless the rule treats the colours differently
    size_t size;
} NetworkLayout;

// A file of format 3 lacks the gates, the long range and the classes.
NetworkLayout network_layout(NetworkShape shape, Rule rule, bool is_format_3);

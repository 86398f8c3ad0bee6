// One game's way through the network, forwards and back, and what the files that take it share.
//
// A move changes few points, and a point keeps its features for many plies. So a game is studied as a whole:
// features are computed once when they change, gather gradient while they last, and pass it to their rows
// once.
#pragma once

#include "tools/train/network/signals.h"

enum { MAX_MAPS = MAX_SIGNALS / SIGNAL_BLOCK };

// Arrays of channels hold Black's view, then White's.
typedef struct {
    int rows[2][VIEW_ROWS];
    PointGates gates;
    float *features; // the squares of the next
    float *clipped;  // the sums of its rows
    float *gradient;
} PointState;

// A layer of threat units at all the forcing points. Its arrays have a row for each point.
typedef struct {
    _Alignas(64) float inputs[MAX_STONES * MAX_TERMS];
    float units[MAX_STONES * SECOND_THREAT_UNITS]; // before they are squared
    float errors[MAX_STONES * SECOND_THREAT_UNITS];
    float transposed[2][MAX_TERMS * FIRST_THREAT_UNITS]; // the weights, by the side to move
    int biases[MAX_STONES];                              // offsets
} ThreatState;

// Of the messages on one line.
typedef struct {
    _Alignas(64) float sent[FIRST_THREAT_UNITS];
    float error[FIRST_THREAT_UNITS];
} LineTotal;

// A line as one forcing point on it sees it.
typedef struct {
    _Alignas(32) float others[FIRST_THREAT_UNITS]; // what the other points send
    float others_error[FIRST_THREAT_UNITS];
    LineTotal *total;
    int shape_pair;
} MessageLine;

typedef struct {
    LineTotal totals[DIRECTION_COUNT][LINES_EACH_WAY];
    MessageLine lines[MAX_STONES][DIRECTION_COUNT];
} Messages;

typedef struct {
    const NetworkLearner *learner;
    const Study *study;
    const Side *sides[2];
    const float *weights;
    float *gradient;
    int channels, map_count;
    int arrays_used;
    uint32_t active[POINT_COUNT];
    _Alignas(64) float sum[2 * MAX_CHANNELS];
    // Over all plies so far; a point's share is what it grows while the point lasts.
    float sum_gradient[2 * MAX_CHANNELS];
    PointList forcing;
    int16_t forcing_ranks[POINT_COUNT]; // one more than each point's place in that list, or 0
    // The points whose terms are known in this position, and by point, where those are.
    PointList listed;
    const float *listed_terms[POINT_COUNT];
    SignalMap maps[MAX_MAPS];
    ThreatState threats[THREAT_LAYERS];
    Messages messages;
    // The points' terms and arrays, packed so that they suit the cache.
    float terms[MAX_STONES * MAX_TERMS];
    float arrays[MAX_STONES * 3 * 2 * MAX_CHANNELS];
    PointState points[POINT_COUNT];
    _Alignas(64) float threat_input_errors[MAX_STONES * MAX_TERMS];
} Pass;

// Takes in the moves played since `ply`.
void points_catch_up(Pass *pass, int ply);

// Passes back the gradient of the features that last to the end.
void points_finish(Pass *pass);

// A point that has features keeps its gates; any other must look them up.
void points_find_gates(Pass *pass, Point point);

// `bias` is an offset, since it may be any row of the layer's.
void layer_forward(const Pass *pass, const Layer *layer, int bias, const float *input, float *output);

// An input of zero was clipped, so nothing flows back through it.
void layer_backward(const Pass *pass, const Layer *layer, int bias, const float *input, const float *error,
                    float *input_error);

// A point's terms, with the mover's view first, and the way back from their errors. They are kept until the
// next position forgets them.
const float *terms_of(Pass *pass, Point point);
void terms_backward(Pass *pass, Point point, const float *errors);
void terms_forget(Pass *pass);

// Of the mover's class and the waiter's.
static inline int pass_class_pair(const Pass *pass, Point point) {
    const Board *board = pass->study->board;
    return class_pair(&pass->learner->input_tables->classes, board_shapes(board, point, board->side),
                      board_shapes(board, point, opponent(board->side)));
}

// NULL unless a survey is under way.
static inline Activity *pass_activity(const Pass *pass) {
    const NetworkLearner *learner = pass->learner;
    return learner->survey ? &learner->survey[pass->sides[pass->study->board->side] - learner->sides] : NULL;
}

// The mover's.
static inline const Threats *pass_threats(const Pass *pass) {
    return &pass->sides[pass->study->board->side]->threats;
}

// Before a game's first position.
void threats_begin(Pass *pass);

// From the channels' roots to the threat units' sums and maxima, and the way back, which adds to
// `root_errors`.
void threats_forward(Pass *pass, const float *roots, float pooled[POOLED_THREATS]);
void threats_backward(Pass *pass, const float *roots, const float *maxima, const float errors[POOLED_THREATS],
                      float *root_errors);

// Between those two: a point's units times `weights`, or 0 if it has none, and the way back.
float threats_dot(const Pass *pass, Point point, const float weights[THREAT_UNITS]);
void threats_dot_backward(Pass *pass, Point point, const float weights[THREAT_UNITS], float error,
                          float weight_errors[THREAT_UNITS]);

// From the first layer's units to the second's inputs, and the way back, which adds to `unit_errors`.
void messages_forward(Pass *pass, const float *units, float *inputs);
void messages_backward(Pass *pass, const float *units, const float *input_errors, float *unit_errors);

// The links, which must be zero before, and the way back.
void links_forward(const Pass *pass, float *links);
void links_backward(Pass *pass, const float *errors);

// The head's inputs, which must be zero before, and the way back, which uses up the errors.
void pooling_forward(Pass *pass, float *inputs);
void pooling_backward(Pass *pass, const float *inputs, float *errors);

void policy_study(Pass *pass, const Sample *sample, const float *hidden, float *hidden_error);

// Between Black-then-White and mover-then-waiter, either way.
static inline void turn_views(const float *from, int width, Colour side, float factor, float *restrict to) {
    for (int view = 0; view < 2; view++) {
        const float *turned = from + (view ^ (int)side) * width;
        for (int i = 0; i < whole_vectors(width); i++) {
            to[view * width + i] = factor * turned[i];
        }
    }
}

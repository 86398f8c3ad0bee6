// One block of the network's signals between neighbouring points, in floats, and the gradients by them.
#pragma once

#include "eval/network/layout.h"
#include "tools/train/vectors.h"
#include "tools/train/workspace.h"

// Arrays of these hold Black's view, then White's.
enum {
    SIGNAL_LANES = 2 * SIGNAL_BLOCK,
    RANGE_TERMS = 2 * SIGNAL_LANES,
    MAP_TERMS = RANGE_COUNT * RANGE_TERMS
};

_Static_assert((int)SIGNAL_BLOCK == (int)FLOAT_LANES, "a view's signals are one vector");

// The offsets of a point's gates in the workspace, by direction and viewer.
typedef struct {
    int rows[DIRECTION_COUNT][2];
} PointGates;

// Each vector is one view's.
typedef struct {
    Floats sent, received[RANGE_COUNT];
    // The gradient by `sent`, since the point began to send it, is `link_errors` times what it receives at
    // close range, less this.
    Floats discount;
} LineSignals;

typedef struct {
    _Alignas(64) Floats own[2]; // before the gates
    LineSignals lines[DIRECTION_COUNT][2];
} PointSignals;

typedef struct {
    Floats links[2];       // before they are summed in pairs
    Floats link_errors[2]; // summed over the game so far
    Workspace *workspace;
    int first; // of the block's signals
    PointSignals points[POINT_COUNT];
} SignalMap;

// For an empty board.
void signals_begin(SignalMap *map, Workspace *workspace, int first, const Board *board);

// Replaces what a point sends. `features` are its channels, in both views.
void signals_send(SignalMap *map, Point point, const PointGates *gates, const float *features, int channels);

// Before that: passes the gradient by what it has sent back to its gates and its features.
void signals_backward(SignalMap *map, Point point, const PointGates *gates, float *feature_gradient,
                      int channels);

// What a move's logit weighs, for each range: the signals that its point receives, then those times its own.
void signals_list_terms(const SignalMap *map, Point point, const PointGates *gates, float terms[MAP_TERMS]);

void signals_backward_terms(SignalMap *map, Point point, const PointGates *gates, const float *terms,
                            const float *term_errors, float *feature_gradient, int channels);

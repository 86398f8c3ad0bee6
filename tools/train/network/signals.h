// One block of the network's signals between neighbouring points, in floats, and the gradients by them.
#pragma once

#include "tools/train/network/learner.h"
#include "tools/train/vectors.h"

_Static_assert((int)SIGNAL_BLOCK == (int)FLOAT_LANES, "a view's signals are one vector");

// Where a point's gates lie within a table of them, by direction and viewer.
typedef struct {
    int rows[DIRECTION_COUNT][2];
} PointGates;

// Each vector is one view's.
typedef struct {
    Floats sent, received[RANGE_COUNT];
    Floats error; // the gradient by `sent`, since the point began to send it
} LineSignals;

typedef struct {
    _Alignas(64) Floats own[2]; // before the gates
    LineSignals lines[DIRECTION_COUNT][2];
} PointSignals;

typedef struct {
    Workspace *workspace;
    int channels, signals;
    int first;                // of the block's signals
    int gates[2][GATE_KINDS]; // by viewer: the offsets of the tables' columns for the block
    PointSignals points[POINT_COUNT];
} SignalMap;

// For an empty board. `sides` are by colour, and their gates must be in use.
void signals_begin(SignalMap *map, const Study *study, const Side *const sides[2], int first);

// Replaces what a point sends. `features` are its channels, in both views.
void signals_send(SignalMap *map, Point point, const PointGates *gates, const float *features);

// Before that: passes the gradient by what it has sent back to its gates and its features.
void signals_backward(SignalMap *map, Point point, const PointGates *gates, float *feature_gradient);

// Fills in the block's share of a move's terms, which have the mover's view first.
void signals_list_terms(const SignalMap *map, Point point, const PointGates *gates, Colour mover,
                        float *terms);

void signals_backward_terms(SignalMap *map, Point point, const PointGates *gates, Colour mover,
                            const float *terms, const float *term_errors, float *feature_gradient);

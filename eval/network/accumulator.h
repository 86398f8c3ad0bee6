// The accumulator stack: the network's sums over the board, for each position on the way to the present one.
#pragma once

#include "eval/network/simd/kernels.h"

enum {
    // Enough for a long line of play; when they run out, the evaluator starts again from the empty board.
    SLOT_COUNT = 8192,
    MAX_ACCUMULATORS = 256,
    NO_FEATURES = 0, // the slot of the points that have no features: all zero
};

// The state at one earlier position. It holds only the points that changed since the one below it.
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
} AlignedStacks;

typedef struct {
    uint16_t point;
    uint8_t colour;
} Stone;

typedef struct {
    const Kernels *kernels;
    Tables tables;
    const InputTables *input_tables;
    AlignedStacks *stacks; // points into `memory`, since calloc does not align to cache lines
    Accumulator *top;
    uint16_t slots[POINT_COUNT]; // where each point's features are
    Displaced displaced[SLOT_COUNT];
    Stone stones[MAX_HISTORY];       // by ply; the board forgets a move before its accumulator is popped
    PointInputs inputs[POINT_COUNT]; // of the empty points, except at the bottom
    char memory[sizeof(AlignedStacks) + _Alignof(AlignedStacks)];
} AccumulatorStack;

// The stack must be zeroed.
void accumulators_init(AccumulatorStack *stack, const NetworkWeights *weights, Rule rule,
                       const Kernels *kernels);

// Pops what is not on the way to the board's position, and pushes one accumulator that goes the rest of it.
Accumulator *accumulators_catch_up(AccumulatorStack *stack, const Board *board);

// The accumulator stack: the network's sums over the board, for each position on the way to the present one.
#pragma once

#include "eval/network/tables.h"

enum {
    // Enough for a long line of play; when they run out, the stack starts again from the empty board.
    SLOT_COUNT = 4096,
    MAX_ACCUMULATORS = 128,
    FORCING_PAIR_COUNT = 2048,
};

// The state at one position. Its slots hold only the points that changed since the one below it.
typedef struct {
    uint64_t hash;
    int ply;
    int slot_end;
    bool has_hidden;
    Forcing forcing; // with their threat units, which the policy reads; none until it has hidden units
    uint32_t links[MAX_SIGNALS]; // Black's view, then White's, as in `sums`
    _Alignas(CACHE_LINE) int32_t sums[2 * MAX_CHANNELS];
    // The head's first layer, which the value, the risk and the policy share, and then its products.
    int16_t hidden[MAX_BRANCH_INPUTS];
} Accumulator;

typedef struct {
    uint16_t point;
    uint8_t colour;
} Stone;

typedef struct {
    const Kernels *kernels;
    Tables tables;
    const InputTables *input_tables;
    Accumulator *bottom, *top;
    Slot slots[POINT_COUNT];
    Displaced displaced[SLOT_COUNT];
    Stone stones[MAX_HISTORY];       // by ply; the board forgets a move before its accumulator is popped
    PointInputs inputs[POINT_COUNT]; // of the empty points, except at the bottom
} AccumulatorStack;

// The memory that a stack needs beside itself.
size_t accumulators_bytes(NetworkShape shape);

// The stack and the memory must be zeroed.
void accumulators_init(AccumulatorStack *stack, const Weights *weights, const Kernels *kernels, char *memory);

// Pops what is not on the way to the board's position, and pushes one accumulator that goes the rest of it.
Accumulator *accumulators_catch_up(AccumulatorStack *stack, const Board *board);

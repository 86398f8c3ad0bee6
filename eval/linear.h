// An evaluation that sums one weight for each point's combination of shapes. `classic` and `pattern` are both
// of this kind.
#pragma once

#include "eval/evaluator.h"
#include "eval/features.h"

// Value weights carry this many steps to a unit of score.
enum { VALUE_STEPS = 16 };

typedef struct {
    int16_t shapes[2][COMBINATION_COUNT]; // by Role
    int16_t nearness[2][NEARNESS_COUNT];  // to the last move and the one before
} LinearPolicy;

// For one side to move.
typedef struct {
    int16_t value[2][COMBINATION_COUNT]; // by Role
    int16_t situation[SITUATION_COUNT];
    LinearPolicy policy[URGENCY_COUNT];
} LinearWeights;

typedef struct {
    uint64_t hash;
    int32_t by_side[2]; // the sum over the board less the empty board's, for each side to move
} LinearSums;

typedef struct {
    Evaluator base;
    const LinearWeights *sides[2];
    int16_t values[2][COMBINATION_COUNT]
                  [2]; // by the shapes' colour, then by side to move: one fetch gets both
    NearnessTable nearness;
    LinearSums sums[MAX_HISTORY + 1];
} LinearEvaluator;

// The weights must outlive the evaluator, which must be zeroed.
void linear_init(LinearEvaluator *linear, const LinearWeights *black, const LinearWeights *white);

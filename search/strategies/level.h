// The levels under full strength. The weakest play by instinct; the rest search a little, and misjudge.
#pragma once

#include "search/strategy.h"

typedef struct {
    const Strategy *strategy;
    Evaluation evaluation;
    int max_depth, max_node; // 0 is no limit
    int blur;                // the most by which a score is off
    // For instinct.
    int temperature; // in percent; at 100 a move is played with the chance that its rating gives it
    int oversight;   // the percentage of moves on which the opponent's threes go unseen
} Level;

// NULL at full strength.
const Level *level_find(const Options *options);

// The options with the level's limits, and one thread. Tighter limits stay.
Options level_options(const Options *options);

// Plays what looks good, without looking ahead.
extern const Strategy INSTINCT_STRATEGY;

// An evaluator whose scores are off by chance, but always by the same for one position and seed.
typedef struct {
    Evaluator base;
    Evaluator *sharp;
    int amount;
    uint64_t seed;
} Blur;

Blur blur_of(Evaluator *sharp, int amount, uint64_t seed);

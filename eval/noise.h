// An evaluator whose scores are off by chance, but always by the same for one position and seed.
#pragma once

#include "eval/evaluator.h"

typedef struct {
    Evaluator base;
    Evaluator *exact;
    int amount;
    uint64_t seed;
} NoisyEvaluator;

NoisyEvaluator noisy_evaluator(Evaluator *exact, int amount, uint64_t seed);

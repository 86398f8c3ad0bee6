// The losses of finished weights, as the engine computes them.
#pragma once

#include "eval/weights.h"
#include "tools/train/corpus.h"
#include "tools/train/sample.h"

// By weights_rule; NULL for a rule that has none.
typedef struct {
    Weights *by_rule[RULE_CARO + 1];
} WeightSet;

void weight_set_free(WeightSet *set);

// Skips the games of rules that have no weights.
Losses judge_games(const WeightSet *weights, GameSpan games, float lambda, int jobs);

// Prints a line for each file. Its targets are its scores alone, so that it can hold single positions.
bool judge_test_files(const WeightSet *weights, const TextList *paths, int jobs, Error *error);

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

// Fixed games to follow the losses on. Starts zeroed.
typedef struct {
    const TextList *paths;
    Corpus *games; // by path
} TestSets;

// `paths` must outlive the sets. Free them even after a failure.
bool test_sets_read(TestSets *tests, const TextList *paths, Error *error);
void test_sets_free(TestSets *tests);

// Prints a line for each. Its targets are its scores alone, so that it can hold single positions.
void judge_test_sets(const WeightSet *weights, const TestSets *tests, int jobs);

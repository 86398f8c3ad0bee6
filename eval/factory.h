// Where evaluators come from: what is built in, and the files that the user names, each loaded once.
#pragma once

#include "eval/classic.h"
#include "eval/plugin/loader.h"

typedef struct {
    Weights *learned; // or NULL
    ClassicWeights classic;
    Plugin plugin;
} EvaluatorSupply;

// The weights must be for `evaluation`. An empty path names no file. Close the supply even on failure.
bool supply_open(EvaluatorSupply *supply, Evaluation evaluation, const char *weights, const char *library,
                 Error *error);
void supply_close(EvaluatorSupply *supply);

// An evaluator for one thread, or NULL. One whose speed is unknown sets `*countdown` to 0 at every call, so
// that the search looks at its clock.
Evaluator *supply_lend(const EvaluatorSupply *supply, Evaluation evaluation, Rule rule, uint64_t *countdown);

// Takes NULL too.
void supply_take_back(const EvaluatorSupply *supply, Evaluator *evaluator);

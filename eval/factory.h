// Where evaluators come from: what is built in, and the files that the user names, each loaded once.
#pragma once

#include "eval/classic.h"
#include "eval/plugin/loader.h"

typedef struct {
    Evaluation evaluation; // that the weight file is for, if there is one
    Weights *learned;      // or NULL
    ClassicWeights classic;
    Plugin plugin;
} EvaluatorFactory;

// The weights must be for `evaluation`. An empty path names no file. Close the factory even on failure.
bool factory_open(EvaluatorFactory *factory, Evaluation evaluation, const char *weights, const char *library,
                  Error *error);
void factory_close(EvaluatorFactory *factory);

// Fails if the weight file at `path`, which the factory has loaded, would go unused.
bool factory_check_weights(const EvaluatorFactory *factory, const char *path, Evaluation evaluation,
                           Rule rule, Error *error);

// Of the weights that such an evaluator uses.
uint64_t factory_checksum(const EvaluatorFactory *factory, Evaluation evaluation, Rule rule);

// The bytes that a loaded network needs beyond those of the embedded one.
typedef struct {
    int64_t weights, evaluator;
} MemoryExcess;

MemoryExcess factory_memory_excess(const EvaluatorFactory *factory);

// An evaluator for one thread, or NULL. One whose speed is unknown sets `*countdown` to 0 at every call, so
// that the search looks at its clock.
Evaluator *factory_create_evaluator(const EvaluatorFactory *factory, Evaluation evaluation, Rule rule,
                                    uint64_t *countdown);

// Takes NULL too.
void factory_destroy_evaluator(const EvaluatorFactory *factory, Evaluator *evaluator);

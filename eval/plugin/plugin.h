// A user's library in the place of an evaluator.
#pragma once

#include "eval/evaluator.h"
#include "include/sente_evaluator.h"

// Takes over `own`, which rates moves if the library does not. Every call of the library sets `*countdown` to
// 0: nobody knows how long it took. NULL on failure, and then `own` is destroyed.
Evaluator *plugin_evaluator_create(const SenteEvaluator *calls, Evaluator *own, uint64_t *countdown);
void plugin_evaluator_destroy(Evaluator *evaluator);

// What is done at the root before any iteration: a move to fall back on, and wins that need no search.
#pragma once

#include "search/worker.h"
#include "threat/prover.h"

// Leaves a sound move in the worker's result in case no iteration finishes, and says whether there is a
// choice. The move is NO_POINT if every empty point is excluded.
bool root_take_first_move(Worker *worker);

// What a whole search may spend. Each is at its maximum if it is no limit.
typedef struct {
    uint64_t nodes;
    int64_t time_us;
} Effort;

// Puts a win in the worker's result, if the solver proves one with its share of the effort.
bool root_prove(Worker *worker, Prover *prover, Effort effort);

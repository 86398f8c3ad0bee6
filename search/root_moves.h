// The search for several lines: one iterative deepening over a list of the best root moves.
#pragma once

#include "search/worker.h"

// Fills the worker's list with the likeliest moves, so that there are lines whenever the search is stopped.
// A win in the worker's result heads it.
void root_moves_start(Worker *worker, MultiPv *list);

// Deepens until the search is over. Worker 0 shows the list after each iteration.
void root_moves_deepen(Worker *worker, MultiPv *list);

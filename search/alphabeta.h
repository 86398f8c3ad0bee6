// The principal-variation search.
#pragma once

#include "search/worker.h"

// Searches the worker's board. Each move that beats alpha goes into the worker's result at once, so an
// iteration that is cut short still counts.
int alphabeta_root(Worker *worker, int alpha, int beta, int depth);

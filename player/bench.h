// The benchmark: a node count that fingerprints the search's behaviour, and speeds.
#pragma once

#include "search/options.h"

// Prints its results. Of `options`, only the evaluation and the search's parameters count.
bool bench_run(const Options *options, Error *error);

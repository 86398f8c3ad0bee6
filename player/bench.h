// The benchmark: a node count that fingerprints the search's behaviour, and speeds.
#pragma once

#include "base/buffer.h"
#include "player/options.h"

// Adds its report to `out`. Of `options`, only the evaluation and the search's parameters count.
bool bench_run(const Options *options, Buffer *out, Error *error);

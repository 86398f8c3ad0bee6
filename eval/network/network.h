// The evaluation `network`. docs/contributors/evaluation.md draws its shape.
#pragma once

#include "eval/evaluator.h"

typedef struct Kernels Kernels;

// What an evaluator allocates.
size_t network_bytes(const Weights *weights);

// The weights must outlive the evaluator. NULL if memory is short.
Evaluator *network_create(const Weights *weights, const Kernels *kernels);

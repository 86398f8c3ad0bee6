// One Markov chain of the Gibbs sampler: a layout of the sampled clusters, and the step that redraws a block.
#pragma once

#include "extras/mines/gibbs.h"

typedef struct Chain Chain;

Chain *chain_create(const GibbsProblem *problem, uint64_t seed);
void chain_destroy(Chain *chain);

// Searches for a layout that fits all the evidence. The error tells a proved contradiction from giving up.
bool chain_start(Chain *chain, Error *error);

// Adds what the steps saw to `masses`, by cluster, and to `counts`, by the number of mines.
void chain_sweep(Chain *chain, Mass *masses, double *counts);

// Block Gibbs sampling, for groups too wide to eliminate. Changing one cell always breaks a number, so each
// step redraws a whole block of clusters from its exact distribution given its Markov blanket.
#pragma once

#include "extras/mines/trellis.h"
#include "extras/mines/weight.h"

typedef struct {
    int sweeps; // for each chain; a sweep redraws about as many clusters as there are
    int threads;
    uint64_t seed;
} GibbsSettings;

typedef struct {
    const Shape *shape;
    const Network *network;
    Group sampled;               // all the groups to sample, as one
    const Weight *count_weights; // for each number of mines in them, the weight of the rest of the board
} GibbsProblem;

typedef struct {
    Mass *masses;          // for each cluster of the network; only the sampled ones are written
    double *count_shares;  // the probability of each number of mines
    double standard_error; // the largest of any cell, judged by how far the chains disagree
} GibbsEstimate;

// No mass or share comes out as zero, as a sample proves nothing. The result does not depend on `threads`.
bool gibbs_sample(const GibbsProblem *problem, const GibbsSettings *settings, GibbsEstimate *estimate,
                  Error *error);

// The probability of a mine in every cell, given the evidence.
#pragma once

#include "extras/mines/gibbs.h"
#include "extras/mines/tally.h"

typedef enum { METHOD_AUTO, METHOD_EXACT, METHOD_GIBBS } Method;

typedef struct {
    Method method;
    int budget; // states that elimination may keep, over all groups
    GibbsSettings gibbs;
} Inference;

#define DEFAULT_INFERENCE ((Inference){METHOD_AUTO, 1000000, {.sweeps = 200, .threads = 1, .seed = 1}})

typedef struct {
    const Evidence *evidence;
    Inference inference;
    Network *network;
    Trellis *trellis;
    Tally *tally;
    Elimination *eliminations; // for each group, if `exact`
    Mass *masses;              // for each cluster
    Mass interior;

    bool exact;
    Weight weight;         // of the evidence, if `exact`
    double standard_error; // if not
    int64_t work;          // table entries built so far: a clock that is the same on every machine

    // Scratch space for sampling.
    int *sampled_clusters;
    double *count_shares;
} Posterior;

// It follows `evidence`, which must outlive it.
Posterior *posterior_create(const Evidence *evidence, const Inference *inference);
void posterior_destroy(Posterior *posterior);

// False if no layout fits the evidence, or the chosen method cannot handle it.
bool posterior_update(Posterior *posterior, Error *error);

// For asking "what if". Returns the exact probability of the evidence, given an earlier part of it that had
// the weight `given`; or 0 if it is too wide. If it is not 0, posterior_finish can complete the update.
double posterior_likelihood(Posterior *posterior, Weight given);
void posterior_finish(Posterior *posterior);

// Exactly 0 or 1 only where that is proved.
double mass_probability(Mass mass);
double posterior_probability(const Posterior *posterior, int cell);

// Simultaneous perturbation stochastic approximation: all parameters are nudged at once, in random
// directions, and a pair of games between the two opposite nudges moves them towards the winner.
#pragma once

#include "base/random.h"
#include "player/options.h"

enum { MAX_TUNED = 64 };

typedef struct {
    int count;
    const Option *options[MAX_TUNED];
    double values[MAX_TUNED];
    double spread; // of a nudge, in each option's own steps
    double rate;   // the share of a nudge that one won game keeps, at the start
    int64_t pairs_planned;
    int64_t pairs_done;
} Spsa;

// A bit for each parameter: set if the first player has it raised.
typedef uint64_t Nudge;

Nudge spsa_nudge(const Spsa *spsa, Random *random, Options *first, Options *second);

// `lead` is the first player's wins less its losses in the pair.
void spsa_learn(Spsa *spsa, Nudge nudge, int lead);

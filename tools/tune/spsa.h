// Simultaneous perturbation stochastic approximation: all parameters are nudged at once, in random
// directions, and a pair of games between the two opposite nudges moves them towards the winner.
#pragma once

#include "tools/tune/parameters.h"

typedef struct {
    TunedList tuned;
    double spread; // of a nudge, in each parameter's own steps
    double rate;   // the share of a nudge that one won game keeps, at the start
    int64_t pairs_planned;
    int64_t pairs_done;
} Spsa;

// A random bit for each parameter: set if the first player has it raised. The second player has ~nudge.
typedef uint64_t Nudge;

double spsa_nudged(const Spsa *spsa, Nudge nudge, int index);

// `lead` is the first player's wins less its losses in the pair.
void spsa_learn(Spsa *spsa, Nudge nudge, int lead);

// Finds one layout that fits the numbers, for the sampler to start from. That is NP-hard, so this is a local
// search (focused Metropolis): each step adds or removes a mine beside a clue that is not yet met.
#pragma once

#include "engine/random.h"
#include "extras/mines/network.h"

enum { ALL_CLUES_MET = -1 };

// Writes the mines of each of the group's clusters. Returns ALL_CLUES_MET or, if it gives up, the clue that
// resisted most.
int witness_find(const Network *network, const Group *group, Random *random, int8_t *mines);

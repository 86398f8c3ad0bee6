// Seeks one layout that fits the numbers, for the sampler to start from. That is NP-hard, so this is a local
// search (focused Metropolis): each step adds or removes a mine beside a clue that is not yet met.
#pragma once

#include "base/random.h"
#include "extras/mines/network.h"

// Writes the mines of each of the group's clusters. If it gives up, a few clues are left unmet.
void witness_search(const Network *network, const Group *group, Random *random, int8_t *mines);

// The moves of a position in the VCT search, with a first guess at the proof numbers of each.
#pragma once

#include "threat/state.h"

// Lists the node's edges, or decides it outright. `twin` is the key of a like position that may be proven
// already, whose moves are then tried first. The node is void if the prover has stopped.
void expand(Prover *prover, ProofNode *node, Edge *edges, uint64_t twin);

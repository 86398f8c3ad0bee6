// The moves of a position in the VCT search, with a first guess at the effort that each will take.
#pragma once

#include "threat/state.h"

// Lists the vertex's edges, or decides it outright. `twin` is the key of a like position that may be proven
// already, whose moves are then tried first. The vertex is void if the prover has stopped.
void expand(Prover *prover, Vertex *vertex, Edge *edges, uint64_t twin);

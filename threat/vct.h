// The search for a victory by continuous threats: depth-first proof-number search.
#pragma once

#include "threat/state.h"

// Searches until the position is decided or the prover stops. Either side may be to move.
ProofNode vct_search(Prover *prover, int room);

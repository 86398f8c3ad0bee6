// A quick look for a VCF, cheap enough for every leaf of a search. It may miss a win but never invents one.
#pragma once

#include "engine/board.h"

typedef struct {
    int budget; // moves that it may still play
    int played;
    Point move; // the first move of the win
} Probe;

// The plies in which the side to move wins, or 0. Leaves the board as it was.
int probe_vcf(Probe *probe, Board *board);

// Proves forced wins for the side to move. A win is never a guess.
#pragma once

#include "engine/points.h"

typedef enum {
    PROOF_VCF, // every attacking move is a four
    PROOF_VCT, // ... or leaves the threat of an open four or a winning four-three
} ProofKind;

typedef enum { PROOF_NONE, PROOF_WON, PROOF_UNKNOWN } ProofOutcome;

typedef struct {
    uint64_t max_nodes;
    bool (*should_stop)(void *context); // may be NULL
    void *context;
} ProofBudget;

typedef struct {
    ProofOutcome outcome;
    int plies; // against the longest defence; a shorter win may exist
    uint64_t nodes;
    PointList line; // starts with the winning move
} Proof;

typedef struct Prover Prover;

Prover *prover_create(void);
void prover_destroy(Prover *prover);

// Forgets earlier positions, so that the next answer does not depend on them.
void prover_forget(Prover *prover);

// Leaves the board as it was.
void prover_solve(Prover *prover, Board *board, ProofKind kind, const ProofBudget *budget, Proof *proof);

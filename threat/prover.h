// Proves forced wins for the side to move. A win is never a guess.
#pragma once

#include "engine/points.h"

#include <stddef.h>

typedef enum {
    PROOF_VCF, // every attacking move is a four
    PROOF_VCT, // ... or leaves a VCF, should the defender pass
} ProofKind;

// PROOF_NONE means that every attack of the kind was tried.
typedef enum { PROOF_NONE, PROOF_WON, PROOF_UNKNOWN } ProofOutcome;

typedef struct {
    uint64_t max_nodes;                 // a node is a move played on the board
    bool (*should_stop)(void *context); // may be NULL
    void *context;
} ProofBudget;

typedef struct {
    ProofKind kind;
    int max_plies;    // 0 for a win of any length
    bool likely_only; // gives up, with PROOF_UNKNOWN, once only far-fetched attacks are left
    bool moved;       // the attacker has just moved: the proof is that the side to move loses
    bool move_only;   // the line of a win is cut after its first move
} ProofGoal;

typedef struct {
    ProofOutcome outcome;
    int plies; // against the longest defence; a shorter win may exist
    uint64_t nodes;
    PointList line; // starts with the winning move; if the attacker has moved, with a defence, or is empty
} Proof;

typedef struct Prover Prover;

// With tables that suit a move in a game. NULL if memory is short.
Prover *prover_create(void);

// ... or with tables of at most this size, and 140 KB at least.
Prover *prover_create_sized(size_t bytes);

void prover_destroy(Prover *prover);

// Forgets earlier positions, so that the next answer does not depend on them.
void prover_forget(Prover *prover);

// Both leave the board as it was.
void prover_solve(Prover *prover, Board *board, ProofKind kind, const ProofBudget *budget, Proof *proof);
void prover_pursue(Prover *prover, Board *board, ProofGoal goal, const ProofBudget *budget, Proof *proof);

// Spells out a win that the prover has found, as a game tree that verify.h can check.
//
// The root sets up the position. The attacker has one move at each turn. The defender has a pass, which
// loses to a VCF, and every move that spoils that VCF.
#pragma once

#include "base/text.h"
#include "record/tree.h"
#include "threat/prover.h"

typedef struct {
    ProofKind kind;
    int plies;          // as the prover gave them
    int max_nodes;      // of the tree
    int max_unfolded;   // a larger tree ends a line where it transposes to an earlier one
    ProofBudget budget; // for each question to the prover
} ProofOrder;

// The caller frees the tree, whatever this returns. Leaves the board as it was.
bool proof_build(GameTree *tree, Prover *prover, Board *board, const ProofOrder *order, Error *error);

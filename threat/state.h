// What the parts of the prover share.
#pragma once

#include "threat/prover.h"
#include "threat/solver_table.h"

// Each position on a line lists at most its empty points.
enum { MAX_LISTED_MOVES = MAX_STONES * (MAX_STONES + 1) / 2, NODES_PER_POLL = 64 };

struct Prover {
    SolverTable table;
    Board *board;
    Colour attacker;
    ProofBudget budget;
    uint64_t nodes;
    bool stopped;
    bool complete; // whether the VCT search tries far-fetched attacks too
    int root_ply;
    // The moves of the positions on the current line, which may be too long for the call stack.
    int16_t fours[MAX_LISTED_MOVES];
    Edge edges[MAX_LISTED_MOVES];
};

// Plays a move and charges it to the budget.
static inline void prover_play(Prover *prover, Point move) {
    const ProofBudget *budget = &prover->budget;
    board_play(prover->board, move);
    if (++prover->nodes >= budget->max_nodes || (prover->nodes % NODES_PER_POLL == 0 && budget->should_stop &&
                                                 budget->should_stop(budget->context))) {
        prover->stopped = true;
    }
}

// No win outlasts the board, so that all limits beyond that are one and the same.
static inline Scope prover_scope(const Prover *prover, int room, bool complete) {
    int longest = prover->board->empty_count + 2;
    return (Scope){(int16_t)(room < longest ? room : longest), complete};
}

// The hash tells who is to move, but not who attacks.
static inline uint64_t prover_key(const Prover *prover) {
    return prover->attacker == BLACK ? prover->board->hash : ~prover->board->hash;
}

// What the VCF and VCT searches share. Both return the plies to a win, or 0.
#pragma once

#include "threat/prover.h"

enum { PROOF_TABLE_SIZE = 1 << 14, ANY_DEPTH = INT16_MAX };

// What is known of a position with the attacker to move.
typedef struct {
    uint64_t key;
    int16_t plies; // 0 if the attack failed
    int16_t move;
    int16_t depth; // of the failed attack; ANY_DEPTH if a deeper one fails too
} ProofEntry;

struct Prover {
    Board *board;
    ProofBudget budget;
    uint64_t nodes;
    uint64_t salt;
    uint64_t horizon_hits; // attacks cut short by depth
    bool stopped;
    ProofEntry table[PROOF_TABLE_SIZE];
};

static inline uint64_t prover_key(const Prover *prover, ProofKind kind) {
    return (prover->board->hash ^ prover->salt) + kind;
}

static inline ProofEntry *prover_slot(Prover *prover, uint64_t key) {
    return &prover->table[key % PROOF_TABLE_SIZE];
}

// A search that ran out of budget has not failed, so only its wins are kept.
static inline void prover_record(Prover *prover, uint64_t key, int plies, Point move, int depth) {
    if (plies || !prover->stopped) {
        *prover_slot(prover, key) = (ProofEntry){key, (int16_t)plies, (int16_t)move, (int16_t)depth};
    }
}

// Plays a move and charges it to the budget.
static inline void prover_play(Prover *prover, Point move) {
    const ProofBudget *budget = &prover->budget;
    board_play(prover->board, move);
    if (++prover->nodes >= budget->max_nodes ||
        (prover->nodes % 256 == 0 && budget->should_stop && budget->should_stop(budget->context))) {
        prover->stopped = true;
    }
}

// The attacker's legal fours that leave the defender no five, the most promising first.
void attack_list_fours(PointList *fours, const Board *board);

// Puts the attacker's strongest shapes first.
void attack_sort(PointList *moves, const Board *board);

int vcf_attack(Prover *prover);

// `depth` is the number of attacking moves allowed before the closing VCF.
int vct_attack(Prover *prover, int depth);

#include "threat/prover.h"

#include "engine/replies.h"
#include "threat/attack.h"

#include <stdlib.h>

Prover *prover_create(void) {
    return calloc(1, sizeof(Prover));
}

void prover_destroy(Prover *prover) {
    free(prover);
}

void prover_forget(Prover *prover) {
    // Only the key's upper bits change: positions keep their slots, and so their collisions.
    prover->salt += (uint64_t)1 << 32;
}

static Point known_attack(Prover *prover, ProofKind kind) {
    int short_win = board_short_win(prover->board);
    if (short_win && (short_win <= 3 || kind == PROOF_VCT)) {
        return board_short_win_move(prover->board);
    }
    uint64_t key = prover_key(prover, kind);
    const ProofEntry *entry = prover_slot(prover, key);
    if (entry->key == key && entry->plies) {
        return entry->move;
    }
    return kind == PROOF_VCT ? known_attack(prover, PROOF_VCF) : NO_POINT;
}

// Follows the proof for as long as the defender has only to block.
static void trace_line(Prover *prover, ProofKind kind, PointList *line) {
    Board *board = prover->board;
    int root_ply = board->ply;
    for (Point attack = known_attack(prover, kind); attack != NO_POINT; attack = known_attack(prover, kind)) {
        bool wins = board_wins(board, attack, board->side);
        list_add(line, attack);
        board_play(board, attack);
        Point blocks[MAX_BLOCKS];
        if (wins || !board_count(board, opponent(board->side), THREAT_FIVE) ||
            !replies_to_five(board, blocks)) {
            break;
        }
        list_add(line, blocks[0]);
        board_play(board, blocks[0]);
    }
    while (board->ply > root_ply) {
        board_undo(board);
    }
}

static int deepen_vct(Prover *prover) {
    for (int depth = 0;; depth++) {
        prover->horizon_hits = 0;
        int plies = vct_attack(prover, depth);
        if (plies || prover->stopped || !prover->horizon_hits) {
            return plies;
        }
    }
}

void prover_solve(Prover *prover, Board *board, ProofKind kind, const ProofBudget *budget, Proof *proof) {
    prover->board = board;
    prover->budget = *budget;
    prover->nodes = 0;
    prover->stopped = false;
    proof->plies = kind == PROOF_VCF ? vcf_attack(prover) : deepen_vct(prover);
    proof->outcome = proof->plies ? PROOF_WON : prover->stopped ? PROOF_UNKNOWN : PROOF_NONE;
    proof->nodes = prover->nodes;
    proof->line.count = 0;
    if (proof->plies) {
        trace_line(prover, kind, &proof->line);
    }
}

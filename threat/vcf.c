// The complete search for a victory by continuous fours.
#include "engine/replies.h"
#include "threat/attack.h"

// The defender faces a four. Returns the plies it lasts, or 0 if it escapes.
static int defend(Prover *prover) {
    Point blocks[MAX_BLOCKS];
    int longest = 2;
    for (int i = 0, count = replies_to_five(prover->board, blocks); i < count; i++) {
        prover_play(prover, blocks[i]);
        int plies = vcf_attack(prover);
        board_undo(prover->board);
        if (!plies) {
            return 0;
        }
        longest = plies + 1 > longest ? plies + 1 : longest;
    }
    return longest;
}

int vcf_attack(Prover *prover) {
    Board *board = prover->board;
    int short_win = board_short_win(board);
    // The longer short wins rest on threes.
    if (short_win && short_win <= 3) {
        return short_win;
    }
    if (!board_count(board, board->side, THREAT_FOUR)) {
        return 0;
    }
    uint64_t key = prover_key(prover, PROOF_VCF);
    if (prover_slot(prover, key)->key == key) {
        return prover_slot(prover, key)->plies;
    }

    PointList fours;
    attack_list_fours(&fours, board);
    for (int i = 0; i < fours.count && !prover->stopped; i++) {
        prover_play(prover, fours.points[i]);
        int plies = defend(prover);
        board_undo(board);
        if (plies) {
            prover_record(prover, key, plies + 1, fours.points[i], ANY_DEPTH);
            return plies + 1;
        }
    }
    prover_record(prover, key, 0, NO_POINT, ANY_DEPTH);
    return 0;
}

// The depth-limited search for a victory by continuous threats.
#include "engine/replies.h"
#include "threat/attack.h"

static void list_blocks(PointList *list, const Board *board) {
    Point blocks[MAX_BLOCKS];
    list->count = 0;
    for (int i = 0, count = replies_to_five(board, blocks); i < count; i++) {
        list_add(list, blocks[i]);
    }
}

// Returns the plies that the defender lasts, or 0 if it escapes or is under no threat.
static int defend(Prover *prover, int depth) {
    Board *board = prover->board;
    Colour attacker = opponent(board->side);
    if (board_short_win(board)) {
        return 0;
    }

    PointList defences;
    PointSet replies;
    int longest = 0; // starts as what a move that is no defence would last
    if (board_count(board, attacker, THREAT_FIVE)) {
        list_blocks(&defences, board);
        longest = 2;
    } else if (replies_to_threat(board, &replies)) {
        list_from_set(&defences, board, &replies);
        list_keep_legal(&defences, board);
        attack_sort(&defences, board);
        longest = board_count(board, attacker, THREAT_OPEN_FOUR) ? 4 : 6;
    } else {
        return 0;
    }

    for (int i = 0; i < defences.count; i++) {
        prover_play(prover, defences.points[i]);
        int plies = vct_attack(prover, depth);
        board_undo(board);
        if (!plies) {
            return 0;
        }
        longest = plies + 1 > longest ? plies + 1 : longest;
    }
    return longest;
}

static void list_attacks(PointList *attacks, const Board *board) {
    PointSet set = {0};
    set_add_threats(&set, board, board->side, THREAT_FOUR | THREAT_BUILDS);
    list_from_set(attacks, board, &set);
    list_keep_legal(attacks, board);
    attack_sort(attacks, board);
}

int vct_attack(Prover *prover, int depth) {
    Board *board = prover->board;
    int plies = board_short_win(board);
    if (plies) {
        return plies;
    }
    uint64_t key = prover_key(prover, PROOF_VCT);
    ProofEntry known = *prover_slot(prover, key);
    if (known.key == key && (known.plies || known.depth >= depth)) {
        prover->horizon_hits += !known.plies && known.depth != ANY_DEPTH;
        return known.plies;
    }
    plies = vcf_attack(prover);
    if (plies || prover->stopped) {
        return plies;
    }

    // Blocking a counter-four costs no depth: the defender must not push the win out of sight.
    PointList attacks;
    int depth_left = depth;
    if (board_count(board, opponent(board->side), THREAT_FIVE)) {
        list_blocks(&attacks, board);
    } else if (depth > 0) {
        list_attacks(&attacks, board);
        depth_left--;
    } else {
        prover->horizon_hits++;
        return 0;
    }

    uint64_t hits_before = prover->horizon_hits;
    for (int i = 0; i < attacks.count && !prover->stopped; i++) {
        prover_play(prover, attacks.points[i]);
        plies = defend(prover, depth_left);
        board_undo(board);
        if (plies) {
            prover_record(prover, key, plies + 1, attacks.points[i], ANY_DEPTH);
            return plies + 1;
        }
    }
    prover_record(prover, key, 0, NO_POINT, prover->horizon_hits == hits_before ? ANY_DEPTH : depth);
    return 0;
}

#include "threat/expand.h"

#include "engine/replies.h"
#include "threat/proof_numbers.h"
#include "threat/zone.h"

enum {
    // What a look for a VCF may spend, unless the search is complete.
    QUICK_VCF_NODES = 100,
    // This near the root even the likely attacks include every move: there are few such positions.
    WIDE_PLIES = 4,
};

// There is next to no choice, so the search always goes on through them.
static void add_blocks(const Board *board, ProofNode *node, Edge *edges) {
    Point blocks[MAX_BLOCKS];
    for (int i = 0, count = replies_to_five(board, blocks); i < count; i++) {
        edges[node->edge_count++] = (Edge){{1, 1}, (int16_t)blocks[i], 0};
    }
}

// Whether each is really a threat is found out only if the search comes to it.
static void list_attacks(Prover *prover, const Leads *leads, Point hint, PointList *moves) {
    Board *board = prover->board;
    PointSet set = {0};
    if (board_count(board, opponent(board->side), THREAT_OPEN_FOUR)) {
        replies_to_threat(board, &set);
    } else if (prover->complete || board->ply - prover->root_ply < WIDE_PLIES) {
        set_invert(&set);
    } else {
        for (int row = 0; row < ROW_COUNT; row++) {
            set.rows[row] = leads->threes.rows[row] | leads->others.rows[row];
        }
        set_add_threats(&set, board, board->side, THREAT_FOUR | THREAT_BUILDS);
        set_add(&set, hint);
    }
    list_from_set(moves, board, &set);
    list_keep_legal(moves, board);
}

static void expand_attacks(Prover *prover, ProofNode *node, Edge *edges, uint64_t twin) {
    Board *board = prover->board;
    int room = node->scope.room;
    int short_win = board_short_win(board);
    Leads leads = {0};
    Win win = short_win && short_win <= room
                  ? (Win){short_win, board_short_win_move(board)}
                  : vcf_find(prover, (FoursGoal){room, false, QUICK_VCF_NODES, &leads});
    if (win.plies || room < 3) {
        node->state = win.plies ? NODE_WON : NODE_FAILED;
        node->plies = (int16_t)win.plies;
        node->move = (int16_t)win.move;
        return;
    }
    if (board_count(board, opponent(board->side), THREAT_FIVE)) {
        add_blocks(board, node, edges);
        return;
    }

    const ProofNode *model = solver_table_find_won(&prover->table, twin);
    Point hint = model ? model->move : NO_POINT;
    int ply = board->ply - prover->root_ply;
    Point last_attack = ply >= 2 ? board_recent_move(board, 2) : NO_POINT;
    int prospects = attacker_prospects(board, prover->attacker, ply);
    PointList moves;
    list_attacks(prover, &leads, hint, &moves);
    for (int i = 0; i < moves.count; i++) {
        Point move = moves.points[i];
        edges[node->edge_count++] =
            proof_numbers_of_attack(board, move, prospects, &leads, last_attack, move == hint);
    }
}

// The moves that may stop the attacker's threat. Returns the plies that any other move lasts: 0 if there is
// no threat.
static int find_defences(Prover *prover, int room, PointSet *defences) {
    Board *board = prover->board;
    if (board_count(board, prover->attacker, THREAT_OPEN_FOUR)) {
        return room >= 4 && replies_to_threat(board, defences) ? 4 : 0;
    }
    if (!board_count(board, prover->attacker, THREAT_FOUR)) {
        return 0;
    }
    zone_start(defences, board);
    board_play(board, PASS);
    Win threat = vcf_find(
        prover, (FoursGoal){room - 1, prover->complete, prover->complete ? 0 : QUICK_VCF_NODES, NULL});
    if (threat.plies) {
        vcf_add_zone(prover, threat, defences);
    }
    board_undo(board);
    return threat.plies ? threat.plies + 1 : 0;
}

static void expand_defences(Prover *prover, ProofNode *node, Edge *edges, uint64_t twin) {
    Board *board = prover->board;
    if (board_short_win(board) || node->scope.room < 2) {
        node->state = NODE_FAILED;
        return;
    }
    if (board_count(board, prover->attacker, THREAT_FIVE)) {
        node->plies = 2;
        add_blocks(board, node, edges);
        return;
    }
    PointSet set;
    node->plies = (int16_t)find_defences(prover, node->scope.room, &set);
    if (!node->plies) {
        node->state = NODE_FAILED;
        return;
    }

    int prospects = attacker_prospects(board, prover->attacker, board->ply - prover->root_ply);
    PointList moves;
    list_from_set(&moves, board, &set);
    list_keep_legal(&moves, board);
    for (int i = 0; i < moves.count; i++) {
        Point move = moves.points[i];
        bool beaten = twin && solver_table_find_won(&prover->table, twin ^ board_move_key(move, board->side));
        edges[node->edge_count++] = proof_numbers_of_defence(board, move, prospects, beaten);
    }
}

void expand(Prover *prover, ProofNode *node, Edge *edges, uint64_t twin) {
    if (prover->board->side == prover->attacker) {
        expand_attacks(prover, node, edges, twin);
    } else {
        expand_defences(prover, node, edges, twin);
    }
}

#include "threat/prover.h"

#include "base/platform.h"
#include "engine/foul.h"
#include "engine/replies.h"
#include "threat/vcf.h"
#include "threat/vct.h"

enum {
    GAME_TABLE_BYTES = 4 << 20,
    ANY_LENGTH = 2 * MAX_STONES,
};

Prover *prover_create_sized(size_t bytes) {
    Prover *prover = platform_reserve(sizeof *prover);
    if (prover && !solver_table_create(&prover->table, bytes)) {
        platform_release(prover, sizeof *prover);
        return NULL;
    }
    return prover;
}

Prover *prover_create(void) {
    return prover_create_sized(GAME_TABLE_BYTES);
}

void prover_destroy(Prover *prover) {
    if (prover) {
        solver_table_destroy(&prover->table);
        platform_release(prover, sizeof *prover);
    }
}

void prover_forget(Prover *prover) {
    solver_table_forget(&prover->table);
}

// The defender is to move. The move is its longest defence, if it has any.
static Win outlast_fours(Prover *prover, FoursGoal goal) {
    Board *board = prover->board;
    if (goal.room < 2 || !board_count(board, prover->attacker, THREAT_FIVE) ||
        board_count(board, board->side, THREAT_FIVE)) {
        return (Win){0};
    }
    Win longest = {2, NO_POINT};
    Point blocks[MAX_BLOCKS];
    goal.room--;
    for (int i = 0, count = replies_to_five(board, blocks); i < count && longest.plies; i++) {
        if (prover->stopped) {
            return (Win){0};
        }
        prover_play(prover, blocks[i]);
        int plies = vcf_find(prover, goal).plies;
        board_undo(board);
        if (!plies || plies >= longest.plies - 1) {
            longest = (Win){plies ? plies + 1 : 0, blocks[i]};
        }
    }
    return longest;
}

static Win search_once(Prover *prover, ProofKind kind, int room, bool complete) {
    if (kind == PROOF_VCF) {
        FoursGoal goal = {room, complete, 0, NULL};
        return prover->board->side == prover->attacker ? vcf_find(prover, goal) : outlast_fours(prover, goal);
    }
    prover->complete = complete;
    ProofNode node = vct_search(prover, room);
    return node.state == NODE_WON ? (Win){node.plies, node.move} : (Win){0};
}

// Nearly every win is among the likely attacks, which are far fewer.
static Win search(Prover *prover, ProofGoal goal, int room) {
    Win win = search_once(prover, goal.kind, room, false);
    return win.plies || prover->stopped || goal.likely_only ? win
                                                            : search_once(prover, goal.kind, room, true);
}

// A defence for the sake of the line, where all lose alike: in the way of the threat, if that is allowed.
static Point token_defence(const Board *board) {
    static const Threat threats[] = {THREAT_FIVE, THREAT_OPEN_FOUR};
    for (size_t i = 0; i < sizeof threats / sizeof *threats; i++) {
        Point point = board_find_threat(board, opponent(board->side), threats[i]);
        if (point != NO_POINT) {
            return board_is_legal(board, point) ? point : NO_POINT;
        }
    }
    return NO_POINT;
}

// Follows the longest defence to the five, or to a four that Black may not block, as far as the budget goes.
static void trace_line(Prover *prover, ProofGoal goal, Win win, PointList *line) {
    Board *board = prover->board;
    while (win.plies) {
        Point move = win.move == NO_POINT ? token_defence(board) : win.move;
        if (move == NO_POINT) {
            break;
        }
        list_add(line, move);
        if (win.plies == 1 || goal.move_only) {
            break;
        }
        board_play(board, move);
        int room = win.plies - 1;
        // The VCT search does not list the moves of a VCF.
        win = search_once(prover, PROOF_VCF, room, false);
        win = win.plies ? win : search(prover, goal, room);
    }
    board_undo_to(board, prover->root_ply);
}

void prover_pursue(Prover *prover, Board *board, ProofGoal goal, const ProofBudget *budget, Proof *proof) {
    prover->board = board;
    prover->attacker = goal.moved ? opponent(board->side) : board->side;
    prover->root_ply = board->ply;
    prover->budget = *budget;
    prover->nodes = 0;
    prover->stopped = false;
    Win win = search(prover, goal, goal.max_plies ? goal.max_plies : ANY_LENGTH);
    proof->outcome = win.plies ? PROOF_WON : prover->stopped || goal.likely_only ? PROOF_UNKNOWN : PROOF_NONE;
    proof->plies = win.plies;
    proof->line.count = 0;
    trace_line(prover, goal, win, &proof->line);
    proof->nodes = prover->nodes;
}

void prover_solve(Prover *prover, Board *board, ProofKind kind, const ProofBudget *budget, Proof *proof) {
    prover_pursue(prover, board, (ProofGoal){.kind = kind}, budget, proof);
}

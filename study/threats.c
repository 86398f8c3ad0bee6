#include "study/threats.h"

#include "engine/replies.h"

enum {
    WIN_NODES = 100000,
    // A threat is proved again after every legal move, so it must be a cheap one.
    THREAT_NODES = 5000,
    ANSWER_NODES = 2 * THREAT_NODES,
};

static bool makes_open_four(const Board *board, Point move) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (board_shape(board, move, board->side, direction) == SHAPE_OPEN_FOUR) {
            return true;
        }
    }
    return false;
}

static ForcedWin find_win(Analyst *analyst, Board *board, uint64_t nodes) {
    ForcedWin win = {WIN_BY_VCF, analyst_prove(analyst, board, PROOF_VCF, nodes)};
    int short_win = board_short_win(board);
    if (win.line.move == NO_POINT) {
        win.line = analyst_prove(analyst, board, PROOF_VCT, nodes);
        win.kind = win.line.move == NO_POINT ? NO_WIN : WIN_BY_VCT;
    } else if (short_win == 1) {
        win.kind = WIN_BY_FIVE;
    } else if (short_win == 3) {
        win.kind = makes_open_four(board, win.line.move) ? WIN_BY_OPEN_FOUR : WIN_BY_DOUBLE_FOUR;
    }
    return win;
}

ForcedWin forced_win_find(Analyst *analyst, Board *board) {
    return find_win(analyst, board, WIN_NODES);
}

// Whether the attacker, to move, still wins as urgently.
static bool still_wins(Analyst *analyst, Board *board, WinKind kind) {
    if (kind < WIN_BY_VCF) {
        int plies = board_short_win(board);
        return plies && plies <= (kind == WIN_BY_FIVE ? 1 : 3);
    }
    Proof proof;
    prover_solve(analyst->prover, board, kind == WIN_BY_VCF ? PROOF_VCF : PROOF_VCT,
                 &(ProofBudget){ANSWER_NODES, analyst->should_stop, analyst->context}, &proof);
    return proof.outcome == PROOF_WON;
}

void opposing_threat_find(Analyst *analyst, Board *board, OpposingThreat *opposing) {
    board_play(board, PASS);
    opposing->win = find_win(analyst, board, THREAT_NODES);
    board_undo(board);
    opposing->answers.count = opposing->fours.count = 0;
    if (opposing->win.kind == NO_WIN) {
        return;
    }

    PointList moves;
    list_allowed(&moves, board, &(PointSet){0});
    for (int i = 0; i < moves.count && !analyst_is_stopped(analyst); i++) {
        Point move = moves.points[i];
        bool makes_five = board_wins(board, move, board->side);
        bool makes_four = board_threatens(board, move, board->side, THREAT_FOUR);
        board_play(board, move);
        if (makes_five || !still_wins(analyst, board, opposing->win.kind)) {
            list_add(makes_four && opposing->win.kind != WIN_BY_FIVE ? &opposing->fours : &opposing->answers,
                     move);
        }
        board_undo(board);
    }
}

const char *win_kind_name(WinKind kind) {
    static const char *const names[] = {"five", "open four", "double four", "VCF", "VCT", NULL};
    return names[kind];
}

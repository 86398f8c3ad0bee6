#include "tools/solve/question.h"

#include "base/file.h"
#include "base/platform.h"
#include "engine/foul.h"
#include "record/formats/sgf.h"
#include "record/proof/proof.h"
#include "tools/cli/system.h"

enum {
    FIRST_ROUND_NODES = 1000,
    // A move in the tree, with its share of the comments, the index and the file's text.
    PROOF_BYTES_PER_MOVE = 200,
    MAX_PROOF_MOVES = 4000000,
    MAX_UNFOLDED_MOVES = 50000,
    // Spelling a proof out may take this many times the search's time limit, and a second more.
    PROOF_PATIENCE = 10,
};

typedef struct {
    const Question *question;
    Prover *prover;
    Board *board;
    int64_t deadline_us;
    uint64_t nodes;
} SolveState;

static bool is_late(void *deadline_us) {
    return platform_now_us() >= *(int64_t *)deadline_us || system_interrupted();
}

static uint64_t nodes_left(const SolveState *state) {
    uint64_t limit = state->question->nodes ? (uint64_t)state->question->nodes : UINT64_MAX;
    return state->nodes < limit ? limit - state->nodes : 0;
}

static bool is_spent(SolveState *state) {
    return !nodes_left(state) || is_late(&state->deadline_us);
}

static void ask(SolveState *state, ProofGoal goal, uint64_t max_nodes, Proof *proof) {
    uint64_t left = nodes_left(state);
    ProofBudget budget = {left < max_nodes ? left : max_nodes, is_late, &state->deadline_us};
    prover_pursue(state->prover, state->board, goal, &budget, proof);
    state->nodes += proof->nodes;
}

// Returns whether no shorter win is left.
static bool shorten(SolveState *state, ProofGoal goal, Proof *proof) {
    Proof shorter;
    while (proof->plies > 2) {
        if (is_spent(state)) {
            return false;
        }
        goal.max_plies = proof->plies - 2;
        ask(state, goal, UINT64_MAX, &shorter);
        if (shorter.outcome != PROOF_WON) {
            return shorter.outcome == PROOF_NONE;
        }
        *proof = shorter;
    }
    return true;
}

// With a `max_nodes` of 0, shortens a win that is known.
static void try_move(SolveState *state, MoveOutcome *fate, uint64_t max_nodes) {
    ProofGoal goal = {.kind = state->question->kind, .moved = state->question->all};
    Proof proof = {.outcome = fate->outcome, .plies = fate->plies - 1};
    board_play(state->board, fate->move);
    if (max_nodes) {
        ask(state, goal, max_nodes, &proof);
    } else {
        shorten(state, goal, &proof);
    }
    board_undo(state->board);
    fate->outcome = proof.outcome;
    fate->plies = proof.outcome == PROOF_WON ? proof.plies + 1 : 0;
}

static void list_fates(const Question *question, const Board *board, Answer *answer) {
    for (int i = 0; i < board->width * board->height; i++) {
        MoveOutcome fate = {point_at(i / board->height, i % board->height), PROOF_UNKNOWN, 0};
        if (board_is_empty(board, fate.move) && board_wins(board, fate.move, board->side)) {
            fate = (MoveOutcome){fate.move, question->all ? PROOF_WON : PROOF_NONE, question->all};
        } else if (question->all && fate.move == answer->proof.line.points[0]) {
            fate = (MoveOutcome){fate.move, PROOF_WON, answer->proof.plies};
        }
        if (board_is_legal(board, fate.move)) {
            answer->outcomes[answer->outcome_count++] = fate;
        }
    }
}

// The moves take turns, with growing budgets, so that a hard one does not starve the rest.
static void try_every_move(SolveState *state, Answer *answer) {
    list_fates(state->question, state->board, answer);
    MoveOutcome *end = answer->outcomes + answer->outcome_count;
    bool open = true;
    for (uint64_t nodes = FIRST_ROUND_NODES; open && !is_spent(state); nodes *= 2) {
        open = false;
        for (MoveOutcome *fate = answer->outcomes; fate < end && !is_spent(state); fate++) {
            if (fate->outcome == PROOF_UNKNOWN) {
                try_move(state, fate, nodes);
                open |= fate->outcome == PROOF_UNKNOWN;
            }
        }
    }
    for (MoveOutcome *fate = answer->outcomes;
         fate < end && state->question->all && state->question->shortest; fate++) {
        if (fate->outcome == PROOF_WON) {
            try_move(state, fate, 0);
        }
    }
}

void question_answer(const Question *question, Prover *prover, Board *board, Answer *answer) {
    int64_t start_us = platform_now_us();
    SolveState state = {question, prover, board,
                        question->time_ms ? start_us + 1000 * question->time_ms : INT64_MAX, 0};
    ProofGoal goal = {.kind = question->kind};
    prover_forget(prover);
    if (question->defences) {
        board_play(board, PASS);
    }
    answer->attacker = board->side;
    answer->outcome_count = 0;
    ask(&state, goal, UINT64_MAX, &answer->proof);
    bool won = answer->proof.outcome == PROOF_WON;
    answer->is_shortest = won && question->shortest && shorten(&state, goal, &answer->proof);
    if (question->defences) {
        board_undo(board);
    }
    if (won && (question->all || question->defences)) {
        try_every_move(&state, answer);
    }
    answer->nodes = state.nodes;
    answer->elapsed_us = platform_now_us() - start_us;
}

bool question_save_proof(const Question *question, Prover *prover, Board *board, const Answer *answer,
                         size_t bytes, const char *path, bool force, Error *error) {
    int64_t deadline_us = question->time_ms
                              ? platform_now_us() + 1000 * (PROOF_PATIENCE * question->time_ms + 1000)
                              : INT64_MAX;
    size_t moves = bytes / PROOF_BYTES_PER_MOVE;
    ProofOrder order = {question->kind,
                        answer->proof.plies,
                        moves < MAX_PROOF_MOVES ? (int)moves : MAX_PROOF_MOVES,
                        MAX_UNFOLDED_MOVES,
                        {UINT64_MAX, is_late, &deadline_us}};
    if (question->defences) {
        board_play(board, PASS);
    }
    GameTree tree;
    Error cause;
    Buffer text = {0};
    bool ok = proof_build(&tree, prover, board, &order, &cause) ||
              error_set(error, "%s is not written: %s; raise --time or --memory", path, cause.text);
    if (ok) {
        if (answer->rule_assumed) {
            tree.rule_known = false;
            buffer_print(&text, "The record states no rule. This holds under %s.", rule_name(tree.rule));
            node_add_comment(tree.root, text.bytes);
            buffer_clear(&text);
        }
        sgf_write_tree(&tree, &text);
        ok = file_save(path, &text, force, error);
    }
    buffer_free(&text);
    tree_free(&tree);
    if (question->defences) {
        board_undo(board);
    }
    return ok;
}

#include "search/root.h"

#include "engine/foul.h"
#include "engine/replies.h"

#include <string.h>

enum {
    VCF_SHARE = 30, // thousandths of the search's effort
    // Keeps the solvers from holding up an unlimited search.
    MAX_NODES_TO_SHARE = 20000000,
};

// Any move that does not lose by a foul, or failing that any at all. One that spoils a five looks least
// silly.
static Point last_resort(const Worker *worker) {
    const Board *board = worker->board;
    PointSet allowed = worker->search->excluded;
    PointList points;
    set_invert(&allowed);
    list_from_set(&points, board, &allowed);
    Point best = NO_POINT;
    int best_worth = -1;
    for (int i = 0; i < points.count; i++) {
        Point point = points.points[i];
        int worth = 256 * board_is_legal(board, point);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            Shape spoiled = board_shape(board, point, opponent(board->side), direction);
            worth += spoiled == SHAPE_FIVE ? 50 : (int)spoiled;
        }
        if (worth > best_worth) {
            best_worth = worth;
            best = point;
        }
    }
    return best;
}

static Point next_allowed(const Worker *worker, MovePicker *picker) {
    Point move = NO_POINT;
    do {
        move = picker_next(picker, true);
    } while (move != NO_POINT && set_contains(&worker->search->excluded, move));
    return move;
}

bool root_take_first_move(Worker *worker) {
    Board *board = worker->board;
    MovePicker picker;
    picker_start(&picker, board, worker->evaluator, &worker->history, &worker->parameters, NULL, NO_POINT);
    Point first = next_allowed(worker, &picker);
    worker_answer(worker, first == NO_POINT ? last_resort(worker) : first,
                  worker->evaluator->score(worker->evaluator, board));
    worker->result.depth = 0;
    return next_allowed(worker, &picker) != NO_POINT;
}

typedef struct {
    Search *search;
    int64_t end_us;
} Deadline;

static bool proof_should_stop(void *context) {
    const Deadline *deadline = context;
    return search_is_over(deadline->search) || search_elapsed_us(deadline->search) >= deadline->end_us;
}

// `share` is in thousandths.
static bool prove_win(Worker *worker, Prover *prover, ProofKind kind, Effort effort, int64_t share) {
    Search *search = worker->search;
    Proof proof;
    Deadline deadline = {search, search_elapsed_us(search) + effort.time_us / 1000 * share};
    ProofBudget budget = {effort.nodes * (uint64_t)share / 1000 + 1, proof_should_stop, &deadline};
    prover_pursue(prover, worker->board, (ProofGoal){.kind = kind, .likely_only = kind == PROOF_VCT}, &budget,
                  &proof);
    atomic_fetch_add(&search->nodes, proof.nodes);
    if (proof.outcome != PROOF_WON || set_contains(&search->excluded, proof.line.points[0])) {
        return false;
    }
    SearchResult *result = &worker->result;
    worker_answer(worker, proof.line.points[0], SCORE_WIN - proof.plies);
    result->selective_depth = proof.plies;
    result->line_length = min_int(proof.line.count, MAX_PLY);
    memcpy(result->line, proof.line.points, result->line_length * sizeof *result->line);
    return true;
}

bool root_prove(Worker *worker, Prover *prover, Effort effort) {
    effort.nodes = effort.nodes < MAX_NODES_TO_SHARE ? effort.nodes : MAX_NODES_TO_SHARE;
    const int64_t vct_share = worker->parameters.vct_share;
    return prove_win(worker, prover, PROOF_VCF, effort, VCF_SHARE) ||
           (vct_share && prove_win(worker, prover, PROOF_VCT, effort, vct_share));
}

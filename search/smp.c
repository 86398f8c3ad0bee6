// The strategy `alphabeta`: the solvers at the root, and the principal-variation search on every thread.
#include "base/platform.h"
#include "search/root.h"
#include "search/root_moves.h"
#include "search/strategy.h"

#include <stdlib.h>

// Only for sizing the table, and for telling which limit will end a search.
enum { ROUGH_NODES_PER_US = 2 };

typedef struct {
    TranspositionTable table;
    PolicyCache policy_cache;
    Prover *prover;
} AlphaBetaState;

// Whatever the time.
static uint64_t allowed_nodes(const Search *search) {
    int64_t depth = search->max_depth;
    // The tree about doubles with every two plies.
    uint64_t by_depth = depth > 0 && depth < 60 ? (uint64_t)QUICK_NODES << (1 + depth / 2) : UINT64_MAX;
    uint64_t nodes = by_depth < search->max_nodes ? by_depth : search->max_nodes;
    return nodes < QUICK_NODES ? QUICK_NODES : nodes;
}

static uint64_t expected_nodes(const Search *search, int threads) {
    int64_t time_us = search->plan.limit_us;
    uint64_t by_time = time_us == INT64_MAX ? UINT64_MAX : (uint64_t)time_us * ROUGH_NODES_PER_US * threads;
    uint64_t nodes = allowed_nodes(search);
    return by_time < QUICK_NODES ? QUICK_NODES : by_time < nodes ? by_time : nodes;
}

// A search that its nodes will end must not depend on the clock.
static Effort expected_effort(const Search *search) {
    const uint64_t nodes = allowed_nodes(search);
    return (Effort){nodes, expected_nodes(search, 1) == nodes ? INT64_MAX : time_usual_us(&search->plan)};
}

static void run_helper(void *argument) {
    Worker *worker = argument;
    if (worker->search->lines) {
        MultiPv own;
        root_moves_start(worker, &own);
        root_moves_deepen(worker, &own);
        return;
    }
    worker_deepen(worker);
    if (score_is_win(worker->result.score)) {
        atomic_store(&worker->search->stop, true);
    }
}

// An unfinished iteration counts once it has chosen a move.
static bool knows_better(const Worker *a, const Worker *b) {
    if (!score_is_win(a->result.score) && !score_is_win(b->result.score)) {
        if (a->choice_depth != b->choice_depth) {
            return a->choice_depth > b->choice_depth;
        }
        if (a->result.depth != b->result.depth) {
            return a->result.depth > b->result.depth;
        }
    }
    return a->result.score > b->result.score;
}

// Lazy SMP: every worker searches the whole tree, and they help each other through the table.
// Returns how many workers there are, the leader included.
static int start_helpers(WorkerPool *pool, int count, Thread **threads) {
    const Worker *leader = pool->workers[0];
    int started = 1;
    for (; started < count && !search_is_over(leader->search); started++) {
        Worker *helper = pool_prepare_worker(pool, started, leader->search, leader->board);
        if (!helper) {
            break;
        }
        helper->result = leader->result;
        threads[started] = thread_start(run_helper, helper);
        if (!threads[started]) {
            break;
        }
    }
    return started;
}

// Leaves the best of all results with the leader.
static void stop_helpers(WorkerPool *pool, int count, Thread **threads) {
    Worker *leader = pool->workers[0];
    const Worker *best = leader;
    atomic_store(&leader->search->stop, true);
    for (int i = 1; i < count; i++) {
        thread_join(threads[i]);
        best = knows_better(pool->workers[i], best) ? pool->workers[i] : best;
    }
    leader->result = best->result;
}

bool alphabeta_prepare_table(void *state, const Search *search, int threads, size_t bytes) {
    return tt_prepare(alphabeta_table(state), bytes, expected_nodes(search, threads));
}

static void think(void *state, Task *task) {
    AlphaBetaState *kept = state;
    Search *search = task->worker->search;
    int count = task->has_choice ? task->threads : 1;
    search->table = &kept->table;
    bool has_table = alphabeta_prepare_table(state, search, count, task->bytes);
    bool has_cache = policy_cache_prepare(&kept->policy_cache, task->bytes / BYTES_PER_CACHE_BYTE,
                                          expected_nodes(search, count));
    search->policy_cache = has_cache ? &kept->policy_cache : NULL;
    if (task_answer_obvious(task, MAX_PLY)) {
        return;
    }
    // The helpers start first, so that no thread waits for the solvers.
    Thread *threads[MAX_THREADS];
    count = start_helpers(task->pool, has_table ? count : 1, threads);
    bool proven = root_prove(task->worker, kept->prover, expected_effort(search));
    if (has_table && search->lines) {
        root_moves_start(task->worker, search->lines);
        root_moves_deepen(task->worker, search->lines);
    } else if (has_table && !proven) {
        worker_deepen(task->worker);
    }
    stop_helpers(task->pool, count, threads);
}

static void *create(void) {
    AlphaBetaState *kept = calloc(1, sizeof *kept);
    if (kept) {
        kept->prover = prover_create();
    }
    if (kept && !kept->prover) {
        free(kept);
        return NULL;
    }
    return kept;
}

static void forget(void *state) {
    AlphaBetaState *kept = state;
    tt_new_game(&kept->table);
    policy_cache_new_game(&kept->policy_cache);
    prover_forget(kept->prover);
}

static void destroy(void *state) {
    AlphaBetaState *kept = state;
    tt_free(&kept->table);
    policy_cache_free(&kept->policy_cache);
    prover_destroy(kept->prover);
    free(kept);
}

TranspositionTable *alphabeta_table(void *state) {
    return &((AlphaBetaState *)state)->table;
}

const Strategy ALPHABETA_STRATEGY = {think, create, forget, destroy};

// The strategy `alphabeta`: the solvers at the root, and the principal-variation search on every thread.
#include "base/platform.h"
#include "search/root.h"
#include "search/strategy.h"

#include <stdlib.h>

// Only for sizing the table and the solvers' budgets.
enum { ROUGH_NODES_PER_US = 2 };

typedef struct {
    Table table;
    Prover *prover;
} Memory;

static uint64_t expected_nodes(const Search *search, int threads) {
    int64_t time_us = search->plan.limit_us;
    uint64_t by_time = time_us == INT64_MAX ? UINT64_MAX : (uint64_t)time_us * ROUGH_NODES_PER_US * threads;
    int64_t depth = search->options->max_depth;
    // The tree about doubles with every two plies.
    uint64_t by_depth = depth > 0 && depth < 60 ? (uint64_t)QUICK_NODES << (1 + depth / 2) : UINT64_MAX;
    uint64_t nodes = by_time < by_depth ? by_time : by_depth;
    nodes = nodes < search->max_nodes ? nodes : search->max_nodes;
    return nodes < QUICK_NODES ? QUICK_NODES : nodes;
}

static void run_helper(void *argument) {
    Worker *worker = argument;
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
static int start_helpers(Team *team, int count, Thread **threads) {
    const Worker *leader = team->workers[0];
    int started = 1;
    for (; started < count && !search_is_over(leader->search); started++) {
        Worker *helper = team_enlist(team, started, leader->search, leader->board);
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
static void stop_helpers(Team *team, int count, Thread **threads) {
    Worker *leader = team->workers[0];
    const Worker *best = leader;
    atomic_store(&leader->search->stop, true);
    for (int i = 1; i < count; i++) {
        thread_join(threads[i]);
        best = knows_better(team->workers[i], best) ? team->workers[i] : best;
    }
    leader->result = best->result;
}

static void think(void *state, Task *task) {
    Memory *memory = state;
    Search *search = task->worker->search;
    int count = task->has_choice ? task->threads : 1;
    search->table = &memory->table;
    bool has_table = table_prepare(search->table, task->bytes, expected_nodes(search, count));
    if (task_answer_obvious(task, MAX_PLY)) {
        return;
    }
    // The helpers start first, so that no thread waits for the solvers.
    Thread *threads[MAX_THREADS];
    count = start_helpers(task->team, has_table ? count : 1, threads);
    if (!root_prove(task->worker, memory->prover, expected_nodes(search, 1)) && has_table) {
        worker_deepen(task->worker);
    }
    stop_helpers(task->team, count, threads);
}

static void *create(void) {
    Memory *memory = calloc(1, sizeof *memory);
    if (memory) {
        memory->prover = prover_create();
    }
    if (memory && !memory->prover) {
        free(memory);
        return NULL;
    }
    return memory;
}

static void forget(void *state) {
    Memory *memory = state;
    table_new_game(&memory->table);
    prover_forget(memory->prover);
}

static void destroy(void *state) {
    Memory *memory = state;
    table_free(&memory->table);
    prover_destroy(memory->prover);
    free(memory);
}

Table *alphabeta_table(void *state) {
    return &((Memory *)state)->table;
}

const Strategy ALPHABETA_STRATEGY = {think, create, forget, destroy};

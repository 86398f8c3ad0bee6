// The strategy `alphabeta`: the solvers at the root, then the principal-variation search on every thread.
#include "engine/platform.h"
#include "search/root.h"
#include "search/strategy.h"

#include <stdlib.h>

// Only for sizing the table and the solvers' budgets.
enum { ROUGH_NODES_PER_US = 2 };

typedef struct {
    Table table;
    Prover *prover;
} Memory;

static uint64_t expected_nodes(const Search *search) {
    int64_t time_us = search->plan.limit_us;
    uint64_t by_time = time_us == INT64_MAX ? UINT64_MAX : (uint64_t)time_us * ROUGH_NODES_PER_US;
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

static bool is_better(const SearchResult *a, const SearchResult *b) {
    if (score_is_win(a->score) || score_is_win(b->score)) {
        return a->score > b->score;
    }
    return a->depth > b->depth;
}

// Lazy SMP: every worker searches the whole tree, and they help each other through the table.
static void run_workers(Team *team, int count) {
    Worker *leader = team->workers[0];
    Search *search = leader->search;
    Thread *threads[MAX_THREADS];
    int started = 1;
    for (; started < count && !search_is_over(search); started++) {
        Worker *helper = team_enlist(team, started, search, leader->board);
        if (!helper) {
            break;
        }
        helper->result = leader->result;
        threads[started] = thread_start(run_helper, helper);
        if (!threads[started]) {
            break;
        }
    }
    worker_deepen(leader);
    atomic_store(&search->stop, true);
    for (int i = 1; i < started; i++) {
        thread_join(threads[i]);
        if (is_better(&team->workers[i]->result, &leader->result)) {
            leader->result = team->workers[i]->result;
        }
    }
}

static void think(void *state, Task *task) {
    Memory *memory = state;
    Search *search = task->worker->search;
    uint64_t nodes = expected_nodes(search);
    search->table = &memory->table;
    bool has_table = table_prepare(search->table, task->bytes, nodes);
    if (!task_answer_obvious(task, MAX_PLY) && !root_prove(task->worker, memory->prover, nodes) &&
        has_table) {
        run_workers(task->team, task->has_choice ? task->threads : 1);
    }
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

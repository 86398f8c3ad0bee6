#include "search/searcher.h"

#include "engine/platform.h"
#include "search/root.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEGABYTE = 1 << 20,
    DEFAULT_TABLE_BYTES = 256 * MEGABYTE,
    MAX_TABLE_BYTES = 1024 * MEGABYTE,
    // What the process needs beside its table and workers, and what each worker needs, with room to spare.
    PROCESS_BYTES = 9 * MEGABYTE,
    WORKER_BYTES = 3 * MEGABYTE,

    // Only for sizing the table and the solvers' budgets.
    ROUGH_NODES_PER_US = 2,
    // Enough for a sane move and a score when there is no time, or no choice.
    QUICK_NODES = 500,
};

struct Searcher {
    Table table;
    Prover *prover;
    Weights *weights;
    Evaluation evaluation; // what the workers' evaluators were made for
    Rule rule;
    int worker_count;
    Worker *workers[MAX_THREADS];
};

static void worker_destroy(Worker *worker) {
    if (worker) {
        evaluator_destroy(worker->evaluator);
        board_destroy(worker->board);
        free(worker);
    }
}

static bool add_worker(Searcher *searcher) {
    Worker *worker = calloc(1, sizeof *worker);
    if (worker) {
        worker->index = searcher->worker_count;
        worker->board = board_create(searcher->rule, MIN_SIDE, MIN_SIDE);
        worker->evaluator = evaluator_create(searcher->evaluation, searcher->rule, searcher->weights);
    }
    if (!worker || !worker->board || !worker->evaluator) {
        worker_destroy(worker);
        return false;
    }
    searcher->workers[searcher->worker_count++] = worker;
    return true;
}

static void keep_workers(Searcher *searcher, int count) {
    while (searcher->worker_count > count) {
        worker_destroy(searcher->workers[--searcher->worker_count]);
    }
}

Searcher *searcher_create(const Options *options, Error *error) {
    Searcher *searcher = calloc(1, sizeof *searcher);
    error_set(error, "out of memory");
    if (!searcher) {
        return NULL;
    }
    searcher->evaluation = (Evaluation)options->evaluation;
    searcher->rule = rule_from_bits((int)options->rule);
    searcher->prover = prover_create();
    searcher->weights =
        *options->weights ? weights_load(options->weights, searcher->evaluation, error) : NULL;
    if (!searcher->prover || (*options->weights && !searcher->weights) || !add_worker(searcher)) {
        searcher_destroy(searcher);
        return NULL;
    }
    return searcher;
}

void searcher_destroy(Searcher *searcher) {
    if (searcher) {
        keep_workers(searcher, 0);
        table_free(&searcher->table);
        prover_destroy(searcher->prover);
        free(searcher->weights);
        free(searcher);
    }
}

void searcher_new_game(Searcher *searcher) {
    table_new_game(&searcher->table);
    prover_forget(searcher->prover);
    for (int i = 0; i < searcher->worker_count; i++) {
        memset(&searcher->workers[i]->history, 0, sizeof(History));
    }
}

static void choose_evaluator(Searcher *searcher, Evaluation evaluation, Rule rule) {
    if (evaluation == searcher->evaluation && rule == searcher->rule) {
        return;
    }
    keep_workers(searcher, 1);
    // Short of memory, the old evaluator plays on: weaker, but within the rules.
    Evaluator *evaluator = evaluator_create(evaluation, rule, searcher->weights);
    if (evaluator) {
        evaluator_destroy(searcher->workers[0]->evaluator);
        searcher->workers[0]->evaluator = evaluator;
        searcher->evaluation = evaluation;
        searcher->rule = rule;
        searcher_new_game(searcher);
    }
}

static int affordable_threads(const Options *options) {
    int wanted = options->thread_num ? (int)options->thread_num : min_int(platform_core_count(), MAX_THREADS);
    int64_t room = (options->max_memory - PROCESS_BYTES - MEGABYTE) / WORKER_BYTES;
    return options->max_memory && room < wanted ? max_int(1, (int)room) : wanted;
}

static size_t affordable_table(const Options *options, int threads) {
    if (!options->max_memory) {
        return DEFAULT_TABLE_BYTES;
    }
    int64_t room =
        options->max_memory - options->max_memory / 32 - PROCESS_BYTES - (int64_t)threads * WORKER_BYTES;
    return room < 0 ? 0 : room > MAX_TABLE_BYTES ? MAX_TABLE_BYTES : (size_t)room;
}

static uint64_t expected_nodes(const Search *search) {
    int64_t time_us = search->plan.limit_us;
    uint64_t by_time = time_us == INT64_MAX ? UINT64_MAX : (uint64_t)time_us * ROUGH_NODES_PER_US;
    int64_t depth = search->options->max_depth;
    uint64_t by_depth = depth > 0 && depth < 30 ? (uint64_t)QUICK_NODES << depth : UINT64_MAX;
    uint64_t nodes = by_time < by_depth ? by_time : by_depth;
    nodes = nodes < search->max_nodes ? nodes : search->max_nodes;
    return nodes < QUICK_NODES ? QUICK_NODES : nodes;
}

static void enlist(Worker *worker, Search *search, const Board *board) {
    board_copy(worker->board, board);
    worker->search = search;
    worker->parameters = search->options->parameters;
    worker->nodes = worker->reported_nodes = 0;
    worker->next_poll = QUICK_NODES < search->max_nodes ? QUICK_NODES : search->max_nodes;
    worker->stopped = false;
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
static void run_workers(Searcher *searcher, Search *search, int count) {
    Worker *leader = searcher->workers[0];
    Thread *threads[MAX_THREADS];
    int started = 1;
    for (; started < count && !search_is_over(search); started++) {
        if (started == searcher->worker_count && !add_worker(searcher)) {
            break;
        }
        Worker *helper = searcher->workers[started];
        enlist(helper, search, leader->board);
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
        if (is_better(&searcher->workers[i]->result, &leader->result)) {
            leader->result = searcher->workers[i]->result;
        }
    }
}

SearchResult searcher_run(Searcher *searcher, const Board *board, const Options *options,
                          const SearchHooks *hooks) {
    Search search = {.options = options,
                     .hooks = hooks ? *hooks : (SearchHooks){0},
                     .plan = clock_plan(options, board->empty_count),
                     .max_nodes = options->max_node > 0 ? (uint64_t)options->max_node : UINT64_MAX,
                     .table = &searcher->table};
    if (!search.hooks.start_us) {
        search.hooks.start_us = platform_now_us();
    }
    if (search.hooks.excluded) {
        search.excluded = *search.hooks.excluded;
    }

    int threads = affordable_threads(options);
    keep_workers(searcher, threads);
    choose_evaluator(searcher, (Evaluation)options->evaluation, board->rule);
    Worker *leader = searcher->workers[0];
    enlist(leader, &search, board);
    bool has_table = table_prepare(search.table, affordable_table(options, threads), expected_nodes(&search));
    bool has_choice = root_take_first_move(leader);
    if (leader->result.move == NO_POINT) {
        return (SearchResult){.move = NO_POINT};
    }
    if (!has_choice && search.max_nodes > QUICK_NODES) {
        search.max_nodes = QUICK_NODES;
    }
    if (!root_settle(leader, searcher->prover, expected_nodes(&search)) && has_table) {
        run_workers(searcher, &search, has_choice ? threads : 1);
    }

    SearchResult result = leader->result;
    // Black may be forced onto a foul at the last empty point, a ply before White's five would come.
    if (score_is_decisive(result.score) && score_plies(result.score) > board->empty_count) {
        result.score = result.score > 0 ? SCORE_WIN - board->empty_count : board->empty_count - SCORE_WIN;
    }
    result.nodes = atomic_load(&search.nodes);
    result.elapsed_us = platform_now_us() - search.hooks.start_us;
    return result;
}

#include "search/worker_pool.h"

#include "base/platform.h"
#include "search/strategy.h"

#include <stdlib.h>

enum {
    MEGABYTE = 1 << 20,
    DEFAULT_STRATEGY_BYTES = 256 * MEGABYTE,
    // What the process needs beside its table or tree and its workers, and what each worker needs, with the
    // embedded networks and room to spare.
    PROCESS_BYTES = 9 * MEGABYTE,
    WORKER_BYTES = 3 * MEGABYTE,
};

static void destroy_worker(WorkerPool *pool, Worker *worker) {
    factory_destroy_evaluator(&pool->factory, worker->evaluator);
    board_destroy(worker->board);
    free(worker);
}

static bool add_worker(WorkerPool *pool) {
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        return false;
    }
    worker->index = pool->count;
    worker->board = board_create(pool->rule, MIN_SIDE, MIN_SIDE);
    worker->evaluator =
        factory_create_evaluator(&pool->factory, pool->evaluation, pool->rule, &worker->next_poll);
    if (!worker->board || !worker->evaluator) {
        destroy_worker(pool, worker);
        return false;
    }
    pool->workers[pool->count++] = worker;
    return true;
}

bool pool_open(WorkerPool *pool, Evaluation evaluation, Rule rule, const char *weights, const char *library,
               Error *error) {
    pool->evaluation = evaluation;
    pool->rule = rule;
    if (!factory_open(&pool->factory, evaluation, weights, library, error)) {
        return false;
    }
    return add_worker(pool) ||
           (*library ? error_set(error, "%s: its create function failed, or memory is short", library)
                     : error_set(error, "out of memory"));
}

void pool_close(WorkerPool *pool) {
    pool_shrink(pool, 0);
    factory_close(&pool->factory);
}

void pool_shrink(WorkerPool *pool, int count) {
    while (pool->count > count) {
        destroy_worker(pool, pool->workers[--pool->count]);
    }
}

bool pool_choose_evaluator(WorkerPool *pool, Evaluation evaluation, Rule rule) {
    if (evaluation == pool->evaluation && rule == pool->rule) {
        return false;
    }
    pool_shrink(pool, 1);
    Worker *leader = pool->workers[0];
    // Short of memory, the old evaluator plays on: weaker, but within the rules.
    Evaluator *evaluator = factory_create_evaluator(&pool->factory, evaluation, rule, &leader->next_poll);
    if (evaluator) {
        factory_destroy_evaluator(&pool->factory, leader->evaluator);
        leader->evaluator = evaluator;
        pool->evaluation = evaluation;
        pool->rule = rule;
    }
    return evaluator;
}

Worker *pool_prepare_worker(WorkerPool *pool, int index, Search *search, const Board *board) {
    if (index == pool->count && !add_worker(pool)) {
        return NULL;
    }
    Worker *worker = pool->workers[index];
    board_copy(worker->board, board);
    worker->search = search;
    worker->parameters = *search->parameters;
    worker->nodes = worker->reported_nodes = 0;
    worker->next_poll = QUICK_NODES < search->max_nodes ? QUICK_NODES : search->max_nodes;
    worker->excluded = search->excluded;
    worker->stopped = false;
    worker->choice_depth = 0;
    return worker;
}

int affordable_threads(const SearchOptions *options, MemoryExcess excess) {
    int wanted = options->thread_num ? (int)options->thread_num : min_int(platform_core_count(), MAX_THREADS);
    int64_t room =
        (options->max_memory - PROCESS_BYTES - excess.weights - MEGABYTE) / (WORKER_BYTES + excess.evaluator);
    return options->max_memory && room < wanted ? max_int(1, (int)room) : wanted;
}

size_t affordable_bytes(const SearchOptions *options, MemoryExcess excess, int threads) {
    if (!options->max_memory) {
        return options->table_bytes ? (size_t)options->table_bytes : DEFAULT_STRATEGY_BYTES;
    }
    const int64_t most = options->table_bytes ? options->table_bytes : MAX_STRATEGY_BYTES;
    int64_t room = options->max_memory - options->max_memory / 32 - PROCESS_BYTES - excess.weights -
                   threads * (WORKER_BYTES + excess.evaluator);
    room -= room / (BYTES_PER_CACHE_BYTE + 1);
    return (size_t)(room < 0 ? 0 : room > most ? most : room);
}

// The workers of one player, each with its own board and evaluator, and the memory that they leave over.
#pragma once

#include "eval/factory.h"
#include "search/worker.h"

enum {
    MAX_STRATEGY_BYTES = 1 << 30,
    // Beside a strategy's bytes, there is room for a policy cache that is this many times smaller.
    BYTES_PER_CACHE_BYTE = 8,
};

typedef struct {
    EvaluatorFactory factory;
    Evaluation evaluation; // what the workers' evaluators were made for
    Rule rule;
    int count;
    Worker *workers[MAX_THREADS]; // the first is the leader, and is always there
} WorkerPool;

// Loads the files, as factory_open does. The pool must be zeroed; close it even on failure.
bool pool_open(WorkerPool *pool, Evaluation evaluation, Rule rule, const char *weights, const char *library,
               Error *error);
void pool_close(WorkerPool *pool);

// Returns whether the evaluators changed.
bool pool_choose_evaluator(WorkerPool *pool, Evaluation evaluation, Rule rule);

// Readies a worker for a search; they must be asked for in order. NULL if memory is short.
Worker *pool_prepare_worker(WorkerPool *pool, int index, Search *search, const Board *board);

// Frees all but the first `count`.
void pool_shrink(WorkerPool *pool, int count);

// As many of the threads asked for as fit in the memory limit.
int affordable_threads(const SearchOptions *options, MemoryExcess excess);

// The bytes that a strategy may use beside that many workers.
size_t affordable_bytes(const SearchOptions *options, MemoryExcess excess, int threads);

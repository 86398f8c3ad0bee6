// The engine behind one object: it owns the strategy's memory, the workers and the stop flag, and never
// prints.
#pragma once

#include "engine/points.h"
#include "search/options.h"
#include "search/transposition_table.h"

typedef struct {
    Point move; // NO_POINT only if no empty point is allowed
    int score;  // for the side to move
    int depth;
    int selective_depth;
    uint64_t nodes;
    int64_t elapsed_us;
    int line_length;
    int16_t line[MAX_PLY];
} SearchResult;

// Every field may be zero. The callbacks run on the caller's thread.
typedef struct {
    int64_t start_us; // when the clock began to run, if that was before the call
    bool (*should_stop)(void *context);
    void (*on_iteration)(void *context, const SearchResult *result);
    void *context;
    const PointSet *excluded; // first moves to leave out; the score is then that of the others
} SearchHooks;

typedef struct Evaluator Evaluator;
typedef struct Searcher Searcher;

// NULL if memory is short, or if the weight file or library in `options` is of no use; `error` says which.
Searcher *searcher_create(const Options *options, Error *error);
void searcher_destroy(Searcher *searcher);

// Forgets all that it has learned, in constant time. After it, one thread with a node limit is deterministic,
// but for the levels and strategies that draw on chance while the seed is 0.
void searcher_new_game(Searcher *searcher);

// The evaluator that a search with these options would use under `rule`, with the searcher's weight file and
// library. It lasts until the next call with other options or another rule.
Evaluator *searcher_evaluator(Searcher *searcher, const Options *options, Rule rule);

// The table of the last search, or NULL if its strategy has none.
TranspositionTable *searcher_table(Searcher *searcher);

// Finds a move within the limits in `options`, whose files it ignores. `hooks` may be NULL.
// Short of memory, it uses fewer threads and a smaller table.
SearchResult searcher_run(Searcher *searcher, const Board *board, const Options *options,
                          const SearchHooks *hooks);

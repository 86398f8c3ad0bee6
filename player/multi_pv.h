// The best few moves of a position, each with its score and line.
#pragma once

#include "search/searcher.h"

enum { MAX_LINES = 32 };

typedef struct {
    int count;
    uint64_t nodes; // of all lines together, as is the time
    int64_t elapsed_us;
    SearchResult lines[MAX_LINES]; // the best first
} MultiPv;

// Every field may be zero. The callbacks run on the caller's thread.
typedef struct {
    int64_t start_us; // when the clock began to run, if that was before the call
    bool (*should_stop)(void *context);
    void (*on_update)(void *context, const MultiPv *lines); // the last call shows the final lines
    void *context;
    const PointSet *excluded; // first moves to leave out; leave a single point in to score just that move
} LinesHooks;

// Finds up to `wanted` legal moves; the limits in `options` hold for all of them together. Moves that ignore
// a threat are listed only if nothing else is allowed, and a forced move gets a full search. There is no line
// if no legal move is allowed, or if memory is short. `hooks` may be NULL.
void multi_pv_search(Searcher *searcher, const Board *board, const Options *options, int wanted,
                     const LinesHooks *hooks, MultiPv *lines);

// Turns the result for the position after `move` into that for the position before it.
void line_prepend(SearchResult *result, Point move);

// From 0 to 1, for the side whose score it is; a draw counts half. Only a proven result gives 0 or 1.
double score_win_rate(int score);

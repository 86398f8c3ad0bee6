// A score for every move worth a look, which shows the defences that hold and those that lose.
#pragma once

#include "search/searcher.h"

typedef struct {
    int count;
    uint64_t nodes; // of all moves together, as is the time
    int64_t elapsed_us;
    SearchResult lines[MAX_STONES]; // the best first
} Defences;

// Every field may be zero. The callbacks run on the caller's thread.
typedef struct {
    int64_t start_us; // when the clock began to run, if that was before the call
    bool (*should_stop)(void *context);
    void (*on_move)(void *context, Point move, const SearchResult *line); // NULL before its search
    void (*on_round)(void *context, const Defences *defences); // the last call shows the final list
    void *context;
    const PointSet *excluded; // moves to leave out
} DefenceHooks;

// Against a threat, the moves are those that may answer it, since all others lose; else they are those near
// the stones. The limits in `options` hold for all together, so a short search may not reach every move.
// There is no line if no legal move is allowed, or if memory is short. `hooks` may be NULL.
void defences_search(Searcher *searcher, const Board *board, const Options *options,
                     const DefenceHooks *hooks, Defences *defences);

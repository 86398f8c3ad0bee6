// What a search is given, and what it returns.
#pragma once

#include "engine/points.h"
#include "search/score.h"

enum {
    // The protocol's word for no limit on time.
    UNLIMITED_TIME = 2147483647,
    MAX_THREADS = 64,
    // Full strength.
    MAX_LEVEL = 10,
};

// A time that nobody has set.
static const int64_t NOT_SET = INT64_MIN;

// What one search may spend. Here and in SearchOptions, the table in player/options.c describes the fields.
typedef struct {
    int64_t timeout_turn, timeout_match, time_left, time_increment, move_overhead;
    int64_t max_depth, max_node;
    bool one_thread; // whatever the options allow
} SearchLimits;

typedef enum {
    STRATEGY_ALPHABETA,
    STRATEGY_MINIMAX,
    STRATEGY_MCTS,
    STRATEGY_RANDOM,
    STRATEGY_COUNT
} StrategyKind;

// What lasts from one search to the next.
typedef struct {
    int64_t max_memory, thread_num;
    int64_t table_bytes; // what the table or tree takes, if max_memory has room for it; 0 leaves that open
    int64_t level, strategy, seed, evaluation;
    int64_t minimax_pruning, minimax_ordering;
    int64_t mcts_playouts, mcts_exploration;
} SearchOptions;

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

// A view of several lines, the best first.
typedef struct {
    const SearchResult *lines;
    int count;
    uint64_t nodes; // of all lines together, as is the time
    int64_t elapsed_us;
} LineList;

enum { MAX_LINES = 32 };

typedef struct {
    int count;
    uint64_t nodes; // of all lines together, as is the time
    int64_t elapsed_us;
    SearchResult lines[MAX_LINES]; // the best first
} MultiPv;

static inline LineList multi_pv_list(const MultiPv *lines) {
    return (LineList){lines->lines, lines->count, lines->nodes, lines->elapsed_us};
}

typedef void LinesCallback(void *context, LineList list);

// Every field may be zero. The callbacks run on the caller's thread.
typedef struct {
    int64_t start_us;         // when the clock began to run, if that was before the call
    const PointSet *excluded; // first moves to leave out; the score is then that of the others
    void *context;
    bool (*should_stop)(void *context);
    // In a search for one line: the best so far.
    void (*on_iteration)(void *context, const SearchResult *result);
    // In a search for several: all of them after each round. The last call shows the final ones.
    LinesCallback *on_lines;
    // In a search of every defence: around each move's search, with no line before it.
    void (*on_move)(void *context, Point move, const SearchResult *line);
} SearchHooks;

static inline bool hooks_should_stop(const SearchHooks *hooks) {
    return hooks->should_stop && hooks->should_stop(hooks->context);
}

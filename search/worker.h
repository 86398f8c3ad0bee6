// One thread's share of a search.
#pragma once

#include "search/correction.h"
#include "search/move_picker.h"
#include "search/time_manager.h"
#include "search/transposition_table.h"

// Once the game is decided, a few more iterations look for a shorter win or a longer defence.
enum { ITERATIONS_AFTER_DECISION = 3 };

// What the workers of one search have in common.
typedef struct {
    const SearchOptions *options;
    const Parameters *parameters;
    int64_t max_depth; // 0 or less is unlimited
    SearchHooks hooks;
    TimePlan plan;
    uint64_t max_nodes;
    // As last reported by each worker. It is a cache line away from what every node reads.
    _Atomic uint64_t nodes;
    PointSet excluded; // at the root
    MultiPv *lines;    // takes the answer in a search for several; or else NULL
    int wanted_lines;
    TranspositionTable *table;
    PolicyCache *policy_cache; // or NULL
    atomic_bool stop;
} Search;

// What the search keeps for each ply of the current line.
typedef struct {
    int evaluation; // corrected; NO_SCORE while a four must be blocked
    Point excluded; // left out, to see whether it is the only good move
    int line_length;
    int16_t line[MAX_PLY];
} Frame;

typedef struct {
    Search *search;
    int index; // worker 0 runs on the caller's thread
    Board *board;
    Evaluator *evaluator;
    Parameters parameters;
    uint64_t nodes;
    uint64_t reported_nodes;
    uint64_t next_poll;
    bool stopped;
    PointSet excluded; // at the root: the search's, and more while it looks for several lines
    int root_depth;
    int choice_depth; // of the iteration that last chose the result's move
    int selective_depth;
    SearchResult result;
    uint64_t move_nodes[POINT_COUNT]; // spent on each root move
    History history;
    Corrections corrections;
    Frame frames[MAX_PLY + 1];
} Worker;

int64_t search_elapsed_us(const Search *search);

int search_last_depth(const Search *search);

// Whether time, nodes or the caller end the search. Only for worker 0's thread.
bool search_is_over(Search *search);

// Reports the worker's nodes, and sets `stopped` if the search is over.
void worker_poll(Worker *worker);

// Makes the move the result, with a line of that move alone.
void worker_answer(Worker *worker, Point move, int score);

// Shows the caller the result so far. Only for worker 0.
void worker_report(Worker *worker);

// Deepens until the search is over; `result` then holds the best move found.
void worker_deepen(Worker *worker);

// A way to choose a move. The player sets the task up and keeps the limits; a strategy only thinks.
#pragma once

#include "search/worker_pool.h"

// Enough for a sane move and a score when there is no time, or no choice.
enum { QUICK_NODES = 500 };

typedef struct {
    // Has the board, the evaluator and the limits. Its result holds a move to fall back on, and takes the
    // answer.
    Worker *worker;
    WorkerPool *pool; // for more workers
    int threads;      // that may be used
    size_t bytes;     // that may be used
    bool has_choice;  // if not, the search is cut to QUICK_NODES
    Random random;    // depends only on the seed and the position
} Task;

// What is kept from move to move is the state. A strategy without one gives only `think`.
typedef struct {
    void (*think)(void *state, Task *task);
    void *(*create)(void); // NULL if memory is short
    void (*forget)(void *state);
    void (*destroy)(void *state);
} Strategy;

extern const Strategy ALPHABETA_STRATEGY, MINIMAX_STRATEGY, MCTS_STRATEGY, RANDOM_STRATEGY;

// Of the state of ALPHABETA_STRATEGY.
TranspositionTable *alphabeta_table(void *state);

// Sizes that table as this search would, with that many threads and bytes. False if no memory is to be had.
bool alphabeta_prepare_table(void *state, const Search *search, int threads, size_t bytes);

// Plays a move and counts it as a node. From time to time this sets `stopped`, if the search is over.
static inline void worker_play(Worker *worker, Point move) {
    board_play(worker->board, move);
    if (++worker->nodes >= worker->next_poll) {
        worker_poll(worker);
    }
}

// The set's legal moves; at the root, only those that the caller allows.
void worker_list_moves(const Worker *worker, const PointSet *set, bool root, PointList *moves);

// Answers with the centre of an empty board, or with a win in up to `plies` that the threat counts show.
bool task_answer_obvious(Task *task, int plies);

// The depth at which to stop.
int task_max_depth(const Task *task);

// Whether the match clock says not to begin more work.
bool task_has_thought_enough(const Task *task);

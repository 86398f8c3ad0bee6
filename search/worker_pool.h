// The workers of one searcher, each with its own board and evaluator, and the memory that they leave over.
#pragma once

#include "eval/factory.h"
#include "search/worker.h"

typedef struct {
    EvaluatorSupply supply;
    Evaluation evaluation; // what the workers' evaluators were made for
    Rule rule;
    int count;
    Worker *workers[MAX_THREADS]; // the first is the leader, and is always there
} Team;

// Loads the files that the options name. The team must be zeroed; close it even on failure.
bool team_open(Team *team, const Options *options, Error *error);
void team_close(Team *team);

// Returns whether the evaluators changed.
bool team_choose_evaluator(Team *team, Evaluation evaluation, Rule rule);

// Readies a worker for a search; they must be asked for in order. NULL if memory is short.
Worker *team_enlist(Team *team, int index, Search *search, const Board *board);

// Frees all but the first `count`.
void team_keep(Team *team, int count);

// As many of the threads asked for as fit in the memory limit.
int affordable_threads(const Options *options);

// The bytes that a strategy may use beside that many workers.
size_t affordable_bytes(const Options *options, int threads);

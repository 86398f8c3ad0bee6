#include "search/worker_pool.h"

#include "base/platform.h"
#include "search/strategy.h"

#include <stdlib.h>

enum {
    MEGABYTE = 1 << 20,
    DEFAULT_STRATEGY_BYTES = 256 * MEGABYTE,
    MAX_STRATEGY_BYTES = 1024 * MEGABYTE,
    // What the process needs beside its table or tree and its workers, and what each worker needs, with room
    // to spare.
    PROCESS_BYTES = 9 * MEGABYTE,
    WORKER_BYTES = 3 * MEGABYTE,
};

static void destroy_worker(Team *team, Worker *worker) {
    supply_take_back(&team->supply, worker->evaluator);
    board_destroy(worker->board);
    free(worker);
}

static bool add_worker(Team *team) {
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        return false;
    }
    worker->index = team->count;
    worker->board = board_create(team->rule, MIN_SIDE, MIN_SIDE);
    worker->evaluator = supply_lend(&team->supply, team->evaluation, team->rule, &worker->next_poll);
    if (!worker->board || !worker->evaluator) {
        destroy_worker(team, worker);
        return false;
    }
    team->workers[team->count++] = worker;
    return true;
}

bool team_open(Team *team, const Options *options, Error *error) {
    team->evaluation = (Evaluation)options->evaluation;
    team->rule = rule_from_bits((int)options->rule);
    if (!supply_open(&team->supply, team->evaluation, options->weights, options->library, error)) {
        return false;
    }
    return add_worker(team) ||
           (*options->library
                ? error_set(error, "%s: its create function failed, or memory is short", options->library)
                : error_set(error, "out of memory"));
}

void team_close(Team *team) {
    team_keep(team, 0);
    supply_close(&team->supply);
}

void team_keep(Team *team, int count) {
    while (team->count > count) {
        destroy_worker(team, team->workers[--team->count]);
    }
}

bool team_choose_evaluator(Team *team, Evaluation evaluation, Rule rule) {
    if (evaluation == team->evaluation && rule == team->rule) {
        return false;
    }
    team_keep(team, 1);
    Worker *leader = team->workers[0];
    // Short of memory, the old evaluator plays on: weaker, but within the rules.
    Evaluator *evaluator = supply_lend(&team->supply, evaluation, rule, &leader->next_poll);
    if (evaluator) {
        supply_take_back(&team->supply, leader->evaluator);
        leader->evaluator = evaluator;
        team->evaluation = evaluation;
        team->rule = rule;
    }
    return evaluator;
}

Worker *team_enlist(Team *team, int index, Search *search, const Board *board) {
    if (index == team->count && !add_worker(team)) {
        return NULL;
    }
    Worker *worker = team->workers[index];
    board_copy(worker->board, board);
    worker->search = search;
    worker->parameters = search->options->parameters;
    worker->nodes = worker->reported_nodes = 0;
    worker->next_poll = QUICK_NODES < search->max_nodes ? QUICK_NODES : search->max_nodes;
    worker->stopped = false;
    worker->choice_depth = 0;
    return worker;
}

int affordable_threads(const Options *options) {
    int wanted = options->thread_num ? (int)options->thread_num : min_int(platform_core_count(), MAX_THREADS);
    int64_t room = (options->max_memory - PROCESS_BYTES - MEGABYTE) / WORKER_BYTES;
    return options->max_memory && room < wanted ? max_int(1, (int)room) : wanted;
}

size_t affordable_bytes(const Options *options, int threads) {
    if (!options->max_memory) {
        return DEFAULT_STRATEGY_BYTES;
    }
    int64_t room =
        options->max_memory - options->max_memory / 32 - PROCESS_BYTES - (int64_t)threads * WORKER_BYTES;
    return room < 0 ? 0 : room > MAX_STRATEGY_BYTES ? MAX_STRATEGY_BYTES : (size_t)room;
}

#include "search/searcher.h"

#include "base/platform.h"
#include "search/root.h"
#include "search/strategies/level.h"

#include <stdlib.h>
#include <string.h>

// The options that would make a strategy's memories wrong if they changed.
typedef struct {
    int64_t level, seed, playouts;
} Character;

struct Searcher {
    WorkerPool pool;
    const Strategy *strategy; // only one has a state at a time, so that each may use all the memory
    void *state;
    Character character;
    uint64_t game_seed; // for when the options give none
};

static void drop_strategy(Searcher *searcher) {
    if (searcher->state) {
        searcher->strategy->destroy(searcher->state);
    }
    searcher->strategy = NULL;
    searcher->state = NULL;
}

// False if memory is short.
static bool choose_strategy(Searcher *searcher, const Options *options) {
    static const Strategy *const strategies[STRATEGY_COUNT] = {
        [STRATEGY_ALPHABETA] = &ALPHABETA_STRATEGY,
        [STRATEGY_MINIMAX] = &MINIMAX_STRATEGY,
        [STRATEGY_MCTS] = &MCTS_STRATEGY,
        [STRATEGY_RANDOM] = &RANDOM_STRATEGY,
    };
    const Level *level = level_find(options);
    const Strategy *strategy = level ? level->strategy : strategies[options->strategy];
    if (strategy != searcher->strategy) {
        drop_strategy(searcher);
        searcher->state = strategy->create ? strategy->create() : NULL;
        searcher->strategy = strategy->create && !searcher->state ? NULL : strategy;
    }
    return searcher->strategy;
}

static void forget(Searcher *searcher) {
    if (searcher->state) {
        searcher->strategy->forget(searcher->state);
    }
    for (int i = 0; i < searcher->pool.count; i++) {
        memset(&searcher->pool.workers[i]->history, 0, sizeof(History));
        memset(&searcher->pool.workers[i]->corrections, 0, sizeof(Corrections));
    }
}

static void draw_seed(Searcher *searcher) {
    searcher->game_seed = random_mix(searcher->game_seed ^ (uintptr_t)searcher) + (uint64_t)platform_now_us();
}

static Character character_of(const Options *options) {
    return (Character){options->level, options->seed, options->mcts_playouts};
}

Searcher *searcher_create(const Options *options, Error *error) {
    Searcher *searcher = calloc(1, sizeof *searcher);
    error_set(error, "out of memory");
    if (!searcher || !choose_strategy(searcher, options) || !pool_open(&searcher->pool, options, error)) {
        searcher_destroy(searcher);
        return NULL;
    }
    searcher->character = character_of(options);
    draw_seed(searcher);
    return searcher;
}

void searcher_destroy(Searcher *searcher) {
    if (searcher) {
        drop_strategy(searcher);
        pool_close(&searcher->pool);
        free(searcher);
    }
}

void searcher_new_game(Searcher *searcher) {
    forget(searcher);
    draw_seed(searcher);
}

Evaluator *searcher_evaluator(Searcher *searcher, const Options *options, Rule rule) {
    const Level *level = level_find(options);
    Character character = character_of(options);
    if (pool_choose_evaluator(&searcher->pool, level ? level->evaluation : (Evaluation)options->evaluation,
                              rule) ||
        memcmp(&character, &searcher->character, sizeof character) != 0) {
        searcher->character = character;
        forget(searcher);
    }
    return searcher->pool.workers[0]->evaluator;
}

TranspositionTable *searcher_table(Searcher *searcher) {
    return searcher->strategy == &ALPHABETA_STRATEGY ? alphabeta_table(searcher->state) : NULL;
}

// Leaves the answer in the leader's result.
static void think(Searcher *searcher, Search *search, const Board *board) {
    const Options *options = search->options;
    const Level *level = level_find(options);
    uint64_t seed = random_mix(options->seed ? (uint64_t)options->seed : searcher->game_seed);
    Task task = {
        .pool = &searcher->pool, .threads = affordable_threads(options), .random = {seed ^ board->hash}};
    task.bytes = affordable_bytes(options, task.threads);
    pool_shrink(task.pool, task.threads);
    NoisyEvaluator noise =
        noisy_evaluator(searcher_evaluator(searcher, options, board->rule), level ? level->noise : 0, seed);
    Worker *leader = task.worker = pool_prepare_worker(task.pool, 0, search, board);

    task.has_choice = root_take_first_move(leader);
    if (!task.has_choice && search->max_nodes > QUICK_NODES) {
        search->max_nodes = QUICK_NODES;
    }
    if (leader->result.move != NO_POINT && choose_strategy(searcher, options)) {
        leader->evaluator = noise.amount ? &noise.base : noise.exact;
        searcher->strategy->think(searcher->state, &task);
        leader->evaluator = noise.exact;
    }
    atomic_fetch_add(&search->nodes, leader->nodes - leader->reported_nodes);
}

SearchResult searcher_run(Searcher *searcher, const Board *board, const Options *options,
                          const SearchHooks *hooks) {
    Options played = level_options(options);
    Search search = {.options = &played,
                     .hooks = hooks ? *hooks : (SearchHooks){0},
                     .plan = time_plan(options, board->empty_count),
                     .max_nodes = played.max_node > 0 ? (uint64_t)played.max_node : UINT64_MAX};
    if (!search.hooks.start_us) {
        search.hooks.start_us = platform_now_us();
    }
    if (search.hooks.excluded) {
        search.excluded = *search.hooks.excluded;
    }
    think(searcher, &search, board);

    SearchResult result = searcher->pool.workers[0]->result;
    if (result.move == NO_POINT) {
        return (SearchResult){.move = NO_POINT};
    }
    // Black may be forced onto a foul at the last empty point, a ply before White's five would come.
    if (score_is_decisive(result.score) && score_plies(result.score) > board->empty_count) {
        result.score = result.score > 0 ? SCORE_WIN - board->empty_count : board->empty_count - SCORE_WIN;
    }
    result.nodes = atomic_load(&search.nodes);
    result.elapsed_us = platform_now_us() - search.hooks.start_us;
    return result;
}

#include "player/player.h"

#include "base/heap.h"
#include "base/platform.h"
#include "eval/noise.h"
#include "search/root.h"
#include "search/strategies/level.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The options that would make a strategy's memories wrong if they changed.
typedef struct {
    int64_t level, seed, playouts;
} Character;

struct Player {
    SearchOptions options;
    Parameters parameters;
    WorkerPool pool;
    const Strategy *strategy; // only one has a state at a time, so that each may use all the memory
    void *state;
    Character character;
    uint64_t game_seed; // for when the options give none
};

static void drop_strategy(Player *player) {
    if (player->state) {
        player->strategy->destroy(player->state);
    }
    player->strategy = NULL;
    player->state = NULL;
}

// False if memory is short.
static bool choose_strategy(Player *player) {
    static const Strategy *const strategies[STRATEGY_COUNT] = {
        [STRATEGY_ALPHABETA] = &ALPHABETA_STRATEGY,
        [STRATEGY_MINIMAX] = &MINIMAX_STRATEGY,
        [STRATEGY_MCTS] = &MCTS_STRATEGY,
        [STRATEGY_RANDOM] = &RANDOM_STRATEGY,
    };
    const Level *level = level_find(&player->options);
    const Strategy *strategy = level ? level->strategy : strategies[player->options.strategy];
    if (strategy != player->strategy) {
        drop_strategy(player);
        player->state = strategy->create ? strategy->create() : NULL;
        player->strategy = strategy->create && !player->state ? NULL : strategy;
    }
    return player->strategy;
}

static void forget(Player *player) {
    if (player->state) {
        player->strategy->forget(player->state);
    }
    for (int i = 0; i < player->pool.count; i++) {
        memset(&player->pool.workers[i]->history, 0, sizeof(History));
        memset(&player->pool.workers[i]->corrections, 0, sizeof(Corrections));
    }
}

static void draw_seed(Player *player) {
    player->game_seed = random_mix(player->game_seed ^ (uintptr_t)player) + (uint64_t)platform_now_us();
}

static Character character_of(const SearchOptions *options) {
    return (Character){options->level, options->seed, options->mcts_playouts};
}

static void release_player(void *player) {
    player_destroy(player);
}

Player *player_create(const Options *options, Error *error) {
    Player *player = calloc(1, sizeof *player);
    error_set(error, "out of memory");
    if (!player) {
        return NULL;
    }
    player_configure(player, options);
    heap_push_cleanup(release_player, player);
    bool opened = choose_strategy(player) && pool_open(&player->pool, (Evaluation)options->search.evaluation,
                                                       rule_from_bits((int)options->rule),
                                                       options->paths.weights, options->paths.library, error);
    heap_pop_cleanup();
    if (!opened) {
        player_destroy(player);
        return NULL;
    }
    player->character = character_of(&player->options);
    draw_seed(player);
    return player;
}

void player_destroy(Player *player) {
    if (player) {
        drop_strategy(player);
        pool_close(&player->pool);
        free(player);
    }
}

bool player_check_weights(const Player *player, const Options *options, Rule rule, Error *error) {
    return factory_check_weights(&player->pool.factory, options->paths.weights,
                                 (Evaluation)options->search.evaluation, rule, error);
}

void player_configure(Player *player, const Options *options) {
    player->options = options->search;
    player->parameters = options->parameters;
}

void player_new_game(Player *player) {
    forget(player);
    draw_seed(player);
}

Evaluator *player_evaluator(Player *player, Rule rule) {
    const SearchOptions *options = &player->options;
    const Level *level = level_find(options);
    Character character = character_of(options);
    if (pool_choose_evaluator(&player->pool, level ? level->evaluation : (Evaluation)options->evaluation,
                              rule) ||
        memcmp(&character, &player->character, sizeof character) != 0) {
        player->character = character;
        forget(player);
    }
    return player->pool.workers[0]->evaluator;
}

bool player_prepare(Player *player, Rule rule) {
    const Level *level = level_find(&player->options);
    player_evaluator(player, rule);
    return player->pool.rule == rule &&
           player->pool.evaluation == (level ? level->evaluation : (Evaluation)player->options.evaluation) &&
           choose_strategy(player);
}

WeightsName player_weights_name(const Player *player, Rule rule) {
    const Level *level = level_find(&player->options);
    Evaluation evaluation = level ? level->evaluation : (Evaluation)player->options.evaluation;
    const EvaluatorFactory *factory = &player->pool.factory;
    WeightsName name;
    snprintf(name.text, sizeof name.text, "%s%s %08x", factory->plugin.calls ? "library, " : "",
             EVALUATION_NAMES[evaluation], (unsigned)(factory_checksum(factory, evaluation, rule) >> 32));
    return name;
}

TranspositionTable *player_table(Player *player) {
    return player->strategy == &ALPHABETA_STRATEGY ? alphabeta_table(player->state) : NULL;
}

uint64_t player_table_identity(const Player *player) {
    const WorkerPool *pool = &player->pool;
    // A library's scores are its own affair, and the lower levels add noise to theirs.
    bool is_known =
        !pool->factory.plugin.calls && !level_find(&(SearchOptions){.level = player->character.level});
    return is_known ? factory_checksum(&pool->factory, pool->evaluation, pool->rule) : 0;
}

TimePlan player_time_plan(const Player *player, const Board *board, const SearchLimits *limits) {
    return time_plan(limits, &player->parameters, board->width * board->height - board->empty_count,
                     board->empty_count);
}

// Sets a search up, and returns its task, which has no worker yet.
static Task plan(Player *player, const Board *board, const SearchLimits *limits, Search *search) {
    SearchLimits played = level_limits(level_find(&player->options), *limits);
    *search = (Search){.options = &player->options,
                       .parameters = &player->parameters,
                       .max_depth = played.max_depth,
                       .plan = player_time_plan(player, board, limits),
                       .max_nodes = played.max_node > 0 ? (uint64_t)played.max_node : UINT64_MAX};
    const MemoryExcess excess = factory_memory_excess(&player->pool.factory);
    int threads = played.one_thread ? 1 : affordable_threads(&player->options, excess);
    return (Task){.pool = &player->pool,
                  .threads = threads,
                  .bytes = affordable_bytes(&player->options, excess, threads)};
}

void player_reserve_table(Player *player, const Board *board, const SearchLimits *limits) {
    Search search;
    Task task = plan(player, board, limits, &search);
    // A change of evaluator empties the table, so it comes first.
    player_evaluator(player, board->rule);
    if (choose_strategy(player) && player_table(player)) {
        alphabeta_prepare_table(player->state, &search, task.threads, task.bytes);
    }
}

// Leaves the answer in the leader's result.
static void think(Player *player, Search *search, Task task, const Board *board) {
    const Level *level = level_find(&player->options);
    uint64_t seed = random_mix(player->options.seed ? (uint64_t)player->options.seed : player->game_seed);
    task.random.state = seed ^ board->hash;
    pool_shrink(task.pool, task.threads);
    NoisyEvaluator noise =
        noisy_evaluator(player_evaluator(player, board->rule), level ? level->noise : 0, seed);
    Worker *leader = task.worker = pool_prepare_worker(task.pool, 0, search, board);

    task.has_choice = root_take_first_move(leader);
    if (!task.has_choice && search->max_nodes > QUICK_NODES) {
        search->max_nodes = QUICK_NODES;
    }
    if (leader->result.move != NO_POINT && choose_strategy(player)) {
        leader->evaluator = noise.amount ? &noise.base : noise.exact;
        player->strategy->think(player->state, &task);
        leader->evaluator = noise.exact;
    }
    atomic_fetch_add(&search->nodes, leader->nodes - leader->reported_nodes);
}

static void take_hooks(Search *search, const SearchHooks *hooks) {
    search->hooks = hooks ? *hooks : (SearchHooks){0};
    if (!search->hooks.start_us) {
        search->hooks.start_us = platform_now_us();
    }
    if (search->hooks.excluded) {
        search->excluded = *search->hooks.excluded;
    }
}

SearchResult player_search(Player *player, const Board *board, const SearchLimits *limits,
                           const SearchHooks *hooks) {
    Search search;
    Task task = plan(player, board, limits, &search);
    take_hooks(&search, hooks);
    think(player, &search, task, board);

    SearchResult result = player->pool.workers[0]->result;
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

bool player_search_lines(Player *player, const Board *board, const SearchLimits *limits, int wanted,
                         const SearchHooks *hooks, MultiPv *lines) {
    lines->count = 0;
    if (level_find(&player->options) || player->options.strategy != STRATEGY_ALPHABETA) {
        return false;
    }
    Search search;
    Task task = plan(player, board, limits, &search);
    take_hooks(&search, hooks);
    search.lines = lines;
    search.wanted_lines = wanted;
    think(player, &search, task, board);
    return lines->count > 0;
}

void player_policy(Player *player, Board *board, Policy *policy) {
    PointList *moves = &policy->moves;
    // The search plays these without asking the evaluator.
    list_threats(moves, board, board->side, THREAT_FIVE);
    if (board->empty_count == board->width * board->height) {
        list_add(moves, point_at(board->width / 2, board->height / 2));
    }
    for (int i = 0; i < moves->count; i++) {
        policy->chances[i] = 1.0 / moves->count;
    }
    if (moves->count) {
        return;
    }

    MovePicker picker;
    Evaluator *evaluator = player_evaluator(player, board->rule);
    picker_start(&picker, board, evaluator, NULL, &player->parameters, NULL, NO_POINT);
    double total = 0;
    for (Point move; (move = picker_next(&picker, false)) != NO_POINT; list_add(moves, move)) {
        total += policy->chances[moves->count] = exp(-(double)picker.surprise / LOGIT_SCALE);
    }
    for (int i = 0; i < moves->count; i++) {
        policy->chances[i] /= total;
    }
}

#include "search/strategies/level.h"

// scripts/rate-levels measures the steps.
static const Level LEVELS[MAX_LEVEL - 1] = {
    {&POLICY_PLAYER_STRATEGY, EVALUATION_CLASSIC, .temperature = 80, .oversight = 60},
    {&POLICY_PLAYER_STRATEGY, EVALUATION_CLASSIC, .temperature = 60, .oversight = 30},
    {&POLICY_PLAYER_STRATEGY, EVALUATION_CLASSIC, .temperature = 45, .oversight = 9},
    {&ALPHABETA_STRATEGY, EVALUATION_CLASSIC, .max_depth = 2, .max_node = 80, .noise = 80},
    {&ALPHABETA_STRATEGY, EVALUATION_CLASSIC, .max_node = 300, .noise = 40},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 200, .noise = 150},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 600, .noise = 80},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 2500, .noise = 40},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 10000, .noise = 20},
};

const Level *level_find(const SearchOptions *options) {
    return options->level >= 1 && options->level < MAX_LEVEL ? &LEVELS[options->level - 1] : NULL;
}

static void tighten(int64_t *limit, int bound) {
    if (bound && (*limit <= 0 || *limit > bound)) {
        *limit = bound;
    }
}

SearchLimits level_limits(const Level *level, SearchLimits limits) {
    if (level) {
        limits.one_thread = true;
        tighten(&limits.max_depth, level->max_depth);
        tighten(&limits.max_node, level->max_node);
    }
    return limits;
}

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

const Level *level_find(const Options *options) {
    return options->level >= 1 && options->level < MAX_LEVEL ? &LEVELS[options->level - 1] : NULL;
}

static void tighten(int64_t *limit, int bound) {
    if (bound && (*limit <= 0 || *limit > bound)) {
        *limit = bound;
    }
}

Options level_options(const Options *options) {
    Options played = *options;
    const Level *level = level_find(options);
    if (level) {
        played.thread_num = 1;
        tighten(&played.max_depth, level->max_depth);
        tighten(&played.max_node, level->max_node);
    }
    return played;
}

static int noisy_score(Evaluator *evaluator, const Board *board) {
    NoisyEvaluator *noise = (NoisyEvaluator *)evaluator;
    Random random = {noise->seed ^ board->hash};
    int error = random_below(&random, 2 * noise->amount + 1) - noise->amount;
    return evaluation_clamp(noise->exact->score(noise->exact, board) + error);
}

static void exact_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    Evaluator *exact = ((NoisyEvaluator *)evaluator)->exact;
    exact->policy(exact, board, moves, logits);
}

NoisyEvaluator noisy_evaluator(Evaluator *exact, int amount, uint64_t seed) {
    return (NoisyEvaluator){{.score = noisy_score, .policy = exact_policy}, exact, amount, seed};
}

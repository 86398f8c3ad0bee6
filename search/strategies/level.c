#include "search/strategies/level.h"

// scripts/rate-levels measures the steps.
static const Level LEVELS[MAX_LEVEL - 1] = {
    {&INSTINCT_STRATEGY, EVALUATION_CLASSIC, .temperature = 80, .oversight = 60},
    {&INSTINCT_STRATEGY, EVALUATION_CLASSIC, .temperature = 60, .oversight = 30},
    {&INSTINCT_STRATEGY, EVALUATION_CLASSIC, .temperature = 45, .oversight = 9},
    {&ALPHABETA_STRATEGY, EVALUATION_CLASSIC, .max_depth = 2, .max_node = 80, .blur = 80},
    {&ALPHABETA_STRATEGY, EVALUATION_CLASSIC, .max_node = 300, .blur = 40},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 200, .blur = 150},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 600, .blur = 80},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 2500, .blur = 40},
    {&ALPHABETA_STRATEGY, EVALUATION_NETWORK, .max_node = 10000, .blur = 20},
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

static int blurred_score(Evaluator *evaluator, const Board *board) {
    Blur *blur = (Blur *)evaluator;
    Random random = {blur->seed ^ board->hash};
    int error = random_below(&random, 2 * blur->amount + 1) - blur->amount;
    return evaluation_clamp(blur->sharp->score(blur->sharp, board) + error);
}

static void sharp_rate(Evaluator *evaluator, const Board *board, const PointList *moves, int *ratings) {
    Evaluator *sharp = ((Blur *)evaluator)->sharp;
    sharp->rate(sharp, board, moves, ratings);
}

Blur blur_of(Evaluator *sharp, int amount, uint64_t seed) {
    return (Blur){{.score = blurred_score, .rate = sharp_rate}, sharp, amount, seed};
}

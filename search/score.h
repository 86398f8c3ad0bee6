// Scores and depths as the search counts them.
#pragma once

#include "base/integers.h"
#include "engine/point.h"

enum {
    // A win in n plies scores SCORE_WIN - n. Such scores are proven, never estimated.
    SCORE_WIN = 30000,
    SCORE_DECISIVE = SCORE_WIN - 1000,
    SCORE_INFINITE = SCORE_WIN + 1,
    NO_SCORE = -SCORE_INFINITE - 1,

    // Depth is counted in fractions of a ply.
    ONE_PLY = 32,
    MAX_DEPTH = 100,
    MAX_PLY = 160,
};

static inline bool score_is_win(int score) {
    return score >= SCORE_DECISIVE;
}

static inline bool score_is_loss(int score) {
    return score <= -SCORE_DECISIVE;
}

static inline bool score_is_decisive(int score) {
    return score_is_win(score) || score_is_loss(score);
}

// The plies to the end of a won or lost game.
static inline int score_plies(int score) {
    return SCORE_WIN - (score < 0 ? -score : score);
}

// Scores for positions and moves. An evaluator keeps its own state and catches up with the board when asked.
#pragma once

#include "engine/points.h"
#include "eval/risk.h"
#include "eval/weights.h"

enum {
    // A score is the log-odds of winning, in these units.
    SCORE_SCALE = 200,
    MAX_EVALUATION = 4000,
    // A move's logit is the log of its chance to be the best, up to a constant, in these units.
    LOGIT_SCALE = 256,
};

typedef struct Evaluator Evaluator;

struct Evaluator {
    // For the side to move, within MAX_EVALUATION.
    int (*score)(Evaluator *evaluator, const Board *board);
    void (*policy)(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits);
    // From 0 to MAX_RISK. NULL in an evaluator that knows no better than risk_usual.
    int (*risk)(Evaluator *evaluator, const Board *board);
    // A hint that the search has come back to this position to try another move. It may be NULL.
    void (*revisit)(Evaluator *evaluator, const Board *board);
};

// For boards under one rule. `custom` replaces the embedded weights; it may be NULL, and must outlive
// the evaluator. NULL if memory is short.
Evaluator *evaluator_create(Evaluation evaluation, Rule rule, const Weights *custom);
void evaluator_destroy(Evaluator *evaluator);

static inline int evaluator_risk(Evaluator *evaluator, const Board *board) {
    return evaluator->risk ? evaluator->risk(evaluator, board) : risk_usual(board);
}

static inline void evaluator_revisit(Evaluator *evaluator, const Board *board) {
    if (evaluator->revisit) {
        evaluator->revisit(evaluator, board);
    }
}

static inline int evaluation_clamp(int score) {
    return score > MAX_EVALUATION ? MAX_EVALUATION : score < -MAX_EVALUATION ? -MAX_EVALUATION : score;
}

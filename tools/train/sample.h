// What a game teaches: a target for each position's value and best move, and the losses against them.
#pragma once

#include "engine/points.h"
#include "tools/selfplay/games.h"

typedef struct {
    bool has_value;
    float value;     // the chance of winning for the side to move, with a draw as a half
    int score;       // the search's
    PointList moves; // the search's candidates; none if the position teaches no policy
    int best;        // index into `moves`
} Sample;

typedef struct {
    double value; // sums of Kullback-Leibler divergences
    double policy;
    double risk; // of pinball losses, one for each value
    int64_t values;
    int64_t policies;
    int64_t first_choices; // positions whose best move the policy ranked first
} Losses;

// A value's error counts this many times as much as a policy's, whose gradients are far larger.
static const float VALUE_WEIGHT = 8;
static const float RISK_WEIGHT = 0.5F;

// TD(lambda): a position's target blends its own score with the next position's target, which gets the share
// `lambda`; the last is the result. An explored move cuts the chain.
void sample_value_targets(const TrainingGame *game, float lambda, float targets[MAX_STONES]);

// Finds those, and empties the board for the game.
void sample_begin_game(Board *board, const TrainingGame *game, float lambda, float targets[MAX_STONES]);

// For the board's position, which is one of the game's.
void sample_prepare(Sample *sample, Board *board, const TrainingGame *game, const float *targets);

// Returns the gradient by the logit.
float sample_value_loss(const Sample *sample, float logit, Losses *losses);

// Returns the gradient by the risk, which is in levels. `logit` is the value that the drop is measured from:
// it gets no gradient, or the value would sink to make its own risk small.
float sample_risk_loss(const Sample *sample, float logit, float risk, Losses *losses);

// Replaces the moves' logits with the gradients by them.
void sample_policy_loss(const Sample *sample, float *logits, Losses *losses);

// Most moves are so unlikely that their errors are not worth passing back one by one. This gathers those onto
// a few of them, so that each is still right on average over the seeds.
void sample_gather_small_errors(float *errors, int count, uint64_t seed);

void losses_add(Losses *sum, const Losses *term);

static inline double losses_value(const Losses *losses) {
    return losses->values ? losses->value / (double)losses->values : 0;
}

static inline double losses_policy(const Losses *losses) {
    return losses->policies ? losses->policy / (double)losses->policies : 0;
}

static inline double losses_risk(const Losses *losses) {
    return losses->values ? losses->risk / (double)losses->values : 0;
}

// In percent.
static inline double losses_first_choices(const Losses *losses) {
    return losses->policies ? 100.0 * (double)losses->first_choices / (double)losses->policies : 0;
}

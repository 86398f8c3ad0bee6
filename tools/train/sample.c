#include "tools/train/sample.h"

#include "engine/replies.h"
#include "eval/evaluator.h"
#include "search/score.h"
#include "threat/probe.h"

#include <math.h>

enum {
    PROBE_BUDGET = 24,
    // A proven loss is a drop like any other large one.
    MOST_DROP = 1000,
};

// The share of positions whose drop is to exceed their risk's.
static const float RISK_QUANTILE = 0.15F;
static const float LEAST_ERROR = 4e-3F;

static float sigmoid(float logit) {
    return 1 / (1 + expf(-logit));
}

void sample_value_targets(const TrainingGame *game, float lambda, float targets[MAX_STONES]) {
    Colour last_mover = game->length % 2 ? BLACK : WHITE;
    float next = game->winner == EMPTY ? 0.5F : (float)(game->winner != last_mover);
    for (int ply = game->length - 1; ply >= 0; ply--) {
        const Turn *turn = &game->turns[ply];
        float own = sigmoid((float)evaluation_clamp(turn->score) / SCORE_SCALE);
        float share = turn->played == turn->best && !score_is_decisive(turn->score) ? lambda : 0;
        next = targets[ply] = own + share * (1 - next - own);
    }
}

void sample_begin_game(Board *board, const TrainingGame *game, float lambda, float targets[MAX_STONES]) {
    board_reset(board, game->rule, game->size, game->size);
    sample_value_targets(game, lambda, targets);
}

void sample_prepare(Sample *sample, Board *board, const TrainingGame *game, const float *targets) {
    const Turn *turn = &game->turns[board->ply];
    sample->has_value = false;
    sample->moves.count = 0;
    // The search asks for no score or logit where the counts or a quick VCF decide.
    Probe probe = {.budget = PROBE_BUDGET};
    if (turn->best == NO_POINT || board_short_win(board) ||
        board_count(board, opponent(board->side), THREAT_FIVE) ||
        (score_is_win(turn->score) && probe_vcf(&probe, board))) {
        return;
    }
    sample->has_value = true;
    sample->value = targets[board->ply];
    sample->score = turn->score;

    // In a lost position, no move is better than another.
    PointSet candidates;
    candidates_find(board, &candidates);
    if (!score_is_loss(turn->score) && set_contains(&candidates, turn->best)) {
        list_from_set(&sample->moves, board, &candidates);
        for (sample->best = 0; sample->moves.points[sample->best] != turn->best;) {
            sample->best++;
        }
    }
}

static float entropy_term(float chance) {
    return chance > 0 ? chance * logf(chance) : 0;
}

float sample_value_loss(const Sample *sample, float logit, Losses *losses) {
    float target = sample->value;
    float cross_entropy = fmaxf(logit, 0) - logit * target + log1pf(expf(-fabsf(logit)));
    losses->value += cross_entropy + entropy_term(target) + entropy_term(1 - target);
    losses->values++;
    return VALUE_WEIGHT * (sigmoid(logit) - target);
}

float sample_risk_loss(const Sample *sample, float logit, float risk, Losses *losses) {
    float drop = fminf(fmaxf(logit * SCORE_SCALE - (float)sample->score, LEAST_DROP), MOST_DROP);
    float excess = risk / LEVELS_PER_DOUBLING - log2f(drop / LEAST_DROP);
    float slope = excess > 0 ? RISK_QUANTILE : RISK_QUANTILE - 1;
    losses->risk += slope * excess;
    return RISK_WEIGHT * slope / LEVELS_PER_DOUBLING;
}

void sample_policy_loss(const Sample *sample, float *logits, Losses *losses) {
    int count = sample->moves.count;
    float best = logits[sample->best];
    float top = best;
    for (int i = 0; i < count; i++) {
        top = logits[i] > top ? logits[i] : top;
    }
    float sum = 0;
    for (int i = 0; i < count; i++) {
        logits[i] = expf(logits[i] - top);
        sum += logits[i];
    }
    for (int i = 0; i < count; i++) {
        logits[i] /= sum;
    }
    logits[sample->best] -= 1;
    losses->policy += logf(sum) + top - best;
    losses->policies++;
    losses->first_choices += best == top;
}

void sample_gather_small_errors(float *errors, int count, uint64_t seed) {
    float gathered = LEAST_ERROR * (float)random_unit(&(Random){seed});
    for (int i = 0; i < count; i++) {
        if (errors[i] > 0 && errors[i] < LEAST_ERROR) {
            gathered += errors[i];
            errors[i] = gathered >= LEAST_ERROR ? LEAST_ERROR : 0;
            gathered -= errors[i];
        }
    }
}

void losses_add(Losses *sum, const Losses *term) {
    sum->value += term->value;
    sum->policy += term->policy;
    sum->risk += term->risk;
    sum->values += term->values;
    sum->policies += term->policies;
    sum->first_choices += term->first_choices;
}

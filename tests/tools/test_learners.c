// The trainer's mathematics: targets, gradients and the export.
#include "base/heap.h"
#include "eval/evaluator.h"
#include "tests/support/suite.h"
#include "tools/selfplay/play.h"
#include "tools/train/learner.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Learner *learner;
    Board *board;
    TrainingGame game;
    float targets[MAX_STONES];
} Class;

// A Renju game, since Renju has weights for both colours, and a learner with noisy weights.
static Class class_open(Evaluation evaluation) {
    Class class = {.board = board_create(RULE_RENJU, 15, 15)};
    Random random = {3};
    Options options;
    Error error;
    ck_assert(contestant_options(&options, RULE_RENJU, 300, &(TextList){0}, &error));
    Contestant player = contestant_create(&options);
    Arena *arena = arena_create(RULE_RENJU, 15, 200);
    do {
        arena_deal(arena, &random);
        arena_play(arena, (Contestant[]){player, player}, 0.1, &random, &class.game);
    } while (class.game.length < 25 || class.game.length > 40);
    arena_destroy(arena);
    player_destroy(player.engine);
    sample_value_targets(&class.game, 0.7F, class.targets);

    class.learner = evaluation == EVALUATION_PATTERN ? pattern_learner_create(RULE_RENJU)
                                                     : network_learner_create(RULE_RENJU);
    Model *model = &class.learner->model;
    model_begin(model, NULL, &random);
    for (int i = 0; i < model->size; i++) {
        model->parameters[i] += 0.01F * (float)(random_unit(&random) - 0.5);
    }
    return class;
}

static void class_close(Class *class) {
    model_free(&class->learner->model);
    free(class->learner);
    board_destroy(class->board);
}

static Losses study(Class *class, Study request) {
    Losses losses = {0};
    board_reset(class->board, RULE_RENJU, 15, 15);
    request.board = class->board;
    request.game = &class->game;
    request.targets = class->targets;
    request.losses = &losses;
    class->learner->study(class->learner, &request);
    return losses;
}

// The risks' loss, with the drops measured from fixed values, since those get no gradient from it.
// A ply that was not studied keeps its risk of zero.
static double risk_loss(const TrainingGame *game, const float *logits, const float *risks) {
    Losses losses = {0};
    for (int ply = 0; ply < game->length; ply++) {
        if (risks[ply] != 0) {
            sample_risk_loss(&(Sample){.score = game->turns[ply].score}, logits[ply], risks[ply], &losses);
        }
    }
    return losses.risk;
}

static double loss_with(Class *class, const float *logits, int index, float change) {
    Model *model = &class->learner->model;
    float kept = model->parameters[index];
    model->parameters[index] += change;
    model_fold(model, false);
    model->parameters[index] = kept;
    float risks[MAX_STONES] = {0};
    Losses losses = study(class, (Study){.risks = risks});
    return VALUE_WEIGHT * losses.value + losses.policy + RISK_WEIGHT * risk_loss(&class->game, logits, risks);
}

START_TEST(gradients_match_finite_differences) {
    const float step = 3e-4F;
    for (Evaluation evaluation = EVALUATION_PATTERN; evaluation < EVALUATION_COUNT; evaluation++) {
        Class class = class_open(evaluation);
        Model *model = &class.learner->model;
        float *gradient = heap_allocate(model->size, sizeof *gradient);
        model_fold(model, false);
        float logits[MAX_STONES] = {0};
        study(&class, (Study){.gradient = gradient, .logits = logits});
        model_unfold(model, gradient);
        // The steepest parameter of every tensor. The tolerance allows for the kinks of clipping.
        for (const Tensor *tensor = model->tensors; tensor < model->tensors + model->tensor_count; tensor++) {
            int steepest = tensor->offset;
            for (int i = steepest; i < tensor->offset + tensor->rows * tensor->width; i++) {
                steepest = fabsf(gradient[i]) > fabsf(gradient[steepest]) ? i : steepest;
            }
            double slope =
                (loss_with(&class, logits, steepest, step) - loss_with(&class, logits, steepest, -step)) /
                (2 * step);
            ck_assert_double_eq_tol(gradient[steepest], slope, 0.03 * fabs(slope) + 0.02);
        }
        free(gradient);
        class_close(&class);
    }
}
END_TEST

static void judge_export(Class *class, const Weights *weights, const float *logits, const float *risks,
                         Losses *losses) {
    Evaluator *evaluator = evaluator_create(weights->evaluation, RULE_RENJU, weights);
    Board *board = class->board;
    board_reset(board, RULE_RENJU, 15, 15);
    for (int ply = 0; ply < class->game.length; board_play(board, class->game.turns[ply++].played)) {
        Sample sample;
        sample_prepare(&sample, board, &class->game, class->targets);
        if (sample.has_value) {
            ck_assert_double_eq_tol(evaluator->score(evaluator, board), logits[ply] * SCORE_SCALE, 5);
        }
        if (sample.has_value && evaluator->risk) {
            ck_assert_float_eq_tol((float)evaluator->risk(evaluator, board),
                                   fminf(fmaxf(risks[ply], 0), MAX_RISK), 0.6F);
        }
        if (sample.moves.count) {
            int move_logits[MAX_STONES];
            float odds[MAX_STONES];
            evaluator->policy(evaluator, board, &sample.moves, move_logits);
            for (int i = 0; i < sample.moves.count; i++) {
                odds[i] = (float)move_logits[i] / LOGIT_SCALE;
            }
            sample_policy_loss(&sample, odds, losses);
        }
    }
    evaluator_destroy(evaluator);
}

START_TEST(the_engine_computes_what_the_trainer_does) {
    for (Evaluation evaluation = EVALUATION_PATTERN; evaluation < EVALUATION_COUNT; evaluation++) {
        Class class = class_open(evaluation);
        Model *model = &class.learner->model;
        // Trained weights, with the noise on top.
        Learner *trained = evaluation == EVALUATION_PATTERN ? pattern_learner_create(RULE_RENJU)
                                                            : network_learner_create(RULE_RENJU);
        model_begin(&trained->model, weights_embedded(evaluation, RULE_RENJU), NULL);
        for (int i = 0; i < model->size; i++) {
            model->parameters[i] = trained->model.start[i] + 0.01F * model->parameters[i];
        }
        model_fold(model, true);

        float logits[MAX_STONES] = {0};
        float risks[MAX_STONES] = {0};
        Losses in_floats = study(&class, (Study){.logits = logits, .risks = risks});
        Losses in_integers = {0};
        Weights *weights = model_export(model);
        judge_export(&class, weights, logits, risks, &in_integers);
        ck_assert_int_gt(in_integers.policies, 5);
        ck_assert_double_eq_tol(losses_policy(&in_integers), losses_policy(&in_floats), 0.02);
        free(weights);
        model_free(&trained->model);
        free(trained);
        class_close(&class);
    }
}
END_TEST

START_TEST(targets_blend_scores_with_what_followed) {
    Point a = point_at(0, 0);
    Point b = point_at(1, 1);
    TrainingGame game = {.winner = BLACK, .length = 3, .turns = {{a, b, 0}, {a, a, 0}, {a, a, 0}}};
    float targets[MAX_STONES];
    sample_value_targets(&game, 0.5F, targets);
    ck_assert_float_eq_tol(targets[2], 0.75F, 1e-6F);
    ck_assert_float_eq_tol(targets[1], 0.375F, 1e-6F);
    // What followed an explored move says nothing about the position.
    ck_assert_float_eq_tol(targets[0], 0.5F, 1e-6F);
}
END_TEST

START_TEST(a_risk_settles_where_few_drops_exceed_it) {
    Random random = {4};
    Losses losses = {0};
    float risk = 0;
    // Drops from 0 to 400 below a value of 200: 15% of them exceed 340.
    for (int step = 0; step < 20000; step++) {
        Sample sample = {.score = SCORE_SCALE - random_below(&random, 400)};
        risk -= 0.1F * sample_risk_loss(&sample, 1, risk, &losses);
    }
    ck_assert_float_eq_tol(LEAST_DROP * exp2f(risk / LEVELS_PER_DOUBLING), 340, 15);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("learners", (const TTest *[]){gradients_match_finite_differences,
                                                  the_engine_computes_what_the_trainer_does,
                                                  targets_blend_scores_with_what_followed,
                                                  a_risk_settles_where_few_drops_exceed_it, NULL});
}

// The trainer's mathematics: targets, gradients, the optimiser and the export.
#include "base/heap.h"
#include "eval/evaluator.h"
#include "tests/support/suite.h"
#include "tools/selfplay/play.h"
#include "tools/train/judge.h"
#include "tools/train/network/learner.h"
#include "tools/train/trainer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float LAMBDA = 0.7F;

enum { GAME_COUNT = 60 };

static const struct {
    Evaluation evaluation;
    Pooling pooling;
} KINDS[] = {{EVALUATION_PATTERN, POOLING_LINKS},
             {EVALUATION_NETWORK, POOLING_LINKS},
             {EVALUATION_NETWORK, POOLING_THREATS}};

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

typedef struct {
    Turn turns[GAME_COUNT][MAX_STONES];
    TrainingGame games[GAME_COUNT];
    const TrainingGame *pointers[GAME_COUNT];
} Games;

// Of Renju, which has weights for both colours, and of middling length. Some begin from composed positions.
static GameSpan play_games(int count) {
    static Games games;
    Random random = {3};
    Options options;
    Error error;
    // Not the main search: each change to it would give other games, and move the losses' kinks.
    const TextList player = {{"evaluation=pattern", "strategy=minimax"}, 2};
    ck_assert(selfplay_options(&options, RULE_RENJU, 300, &player, NULL, &error));
    Arena arena = {0};
    for (int i = 0; i < count; i++) {
        TrainingGame *game = &games.games[i];
        do {
            arena_deal(&arena, (Fixture){{&options, &options}, 15, 200}, 1, &random);
            *game = arena_play(&arena, BLACK, 0.1, &random);
        } while (game_positions(game) < 22 || game->length > 60);
        game->turns = memcpy(games.turns[i], game->turns, game->length * sizeof(Turn));
        games.pointers[i] = game;
    }
    arena_free(&arena);
    return (GameSpan){games.pointers, count};
}

static void add_noise(Model *model, float spread, Random *random) {
    for (int i = 0; i < model->size; i++) {
        model->parameters[i] += random_noise(random, spread);
    }
}

// The network's has a second rule, and so tensors that rules share.
static Trainer create_trainer(Evaluation evaluation, NetworkShape shape) {
    const Rule rules[] = {RULE_RENJU, RULE_CARO};
    return trainer_create(evaluation == EVALUATION_PATTERN ? pattern_learner_create(RULE_RENJU)
                                                           : network_learner_create(shape, rules, 2),
                          LAMBDA, 1);
}

// Leaves the gradient by parameters in the workspace.
static Losses study(Trainer *trainer, const TrainingGame *game, float *logits, float *risks) {
    Losses losses = {0};
    Study request = trainer->studies[0];
    request.game = game;
    request.exact = true;
    request.losses = &losses;
    request.logits = logits;
    request.risks = risks;
    workspace_clear(request.workspace);
    trainer->learner->study(trainer->learner, &request);
    workspace_unfold(request.workspace);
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

static double loss_with(Trainer *trainer, const TrainingGame *game, const float *logits, int index,
                        float change) {
    float *parameter = &trainer->learner->model.parameters[index];
    const float kept = *parameter;
    float risks[MAX_STONES] = {0};
    *parameter += change;
    Losses losses = study(trainer, game, NULL, risks);
    *parameter = kept;
    return VALUE_WEIGHT * losses.value + losses.policy + RISK_WEIGHT * risk_loss(game, logits, risks);
}

START_TEST(gradients_match_finite_differences) {
    const float step = 2e-4F;
    const GameSpan games = play_games(1);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        Trainer trainer =
            create_trainer(KINDS[kind].evaluation, (NetworkShape){64, 16, 96, 64, KINDS[kind].pooling});
        Model *model = &trainer.learner->model;
        Random random = {3};
        model_restart(model, &random);
        add_noise(model, 0.005F, &random);
        trainer_begin_run(&trainer, games, &random);
        trainer.workspaces[0].rounded = false;
        float logits[MAX_STONES] = {0};
        study(&trainer, games.games[0], logits, NULL);
        float *gradient = heap_allocate(model->size, sizeof *gradient);
        memcpy(gradient, trainer.workspaces[0].gradient, model->size * sizeof *gradient);
        // The steepest parameter of every tensor. The tolerance allows for the kinks of clipping.
        for (const Tensor *tensor = model->tensors; tensor < model->tensors + model->tensor_count; tensor++) {
            int steepest = tensor->offset;
            for (int i = steepest; i < tensor_offset(tensor, tensor->rows); i++) {
                steepest = fabsf(gradient[i]) > fabsf(gradient[steepest]) ? i : steepest;
            }
            double slope = (loss_with(&trainer, games.games[0], logits, steepest, step) -
                            loss_with(&trainer, games.games[0], logits, steepest, -step)) /
                           (2 * step);
            ck_assert_double_eq_tol(gradient[steepest], slope, 0.03 * fabs(slope) + 0.02);
        }
        free(gradient);
        trainer_free(&trainer);
    }
}
END_TEST

static void compare_scores(const TrainingGame *game, const Weights *weights, const float *logits,
                           const float *risks) {
    Evaluator *evaluator = evaluator_create(weights->evaluation, RULE_RENJU, weights);
    Board *board = board_create(RULE_RENJU, 15, 15);
    float targets[MAX_STONES];
    sample_begin_game(board, game, LAMBDA, targets);
    for (int ply = 0; ply < game->length; board_play(board, game->turns[ply++].played)) {
        Sample sample;
        sample_prepare(&sample, board, game, targets);
        if (sample.has_value) {
            ck_assert_double_eq_tol(evaluator->score(evaluator, board), logits[ply] * SCORE_SCALE, 5);
        }
        if (sample.has_value && evaluator->risk) {
            ck_assert_float_eq_tol((float)evaluator->risk(evaluator, board),
                                   fminf(fmaxf(risks[ply], 0), MAX_RISK), 0.6F);
        }
    }
    board_destroy(board);
    evaluator_destroy(evaluator);
}

static Losses judge_export(Trainer *trainer, GameSpan games, WeightSet *set) {
    weight_set_free(set);
    set->by_rule[RULE_RENJU] = learner_export(trainer->learner, RULE_RENJU, trainer_weights(trainer));
    return judge_games(set, games, LAMBDA, 1);
}

static NetworkShape wider_than_embedded(void) {
    const NetworkShape shape = weights_layout(weights_embedded(EVALUATION_NETWORK, RULE_RENJU)).shape;
    return (NetworkShape){shape.channels + UNIT_BLOCK, MAX_SIGNALS, shape.hidden + UNIT_BLOCK,
                          shape.narrow + UNIT_BLOCK, shape.pooling};
}

START_TEST(the_engine_computes_what_the_trainer_does) {
    const GameSpan games = play_games(1);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        // Trained weights where there are any, with noise on top that is largest in what format 3 lacks.
        const Weights *trained = weights_embedded(KINDS[kind].evaluation, RULE_RENJU);
        NetworkShape shape = wider_than_embedded();
        shape.pooling = KINDS[kind].pooling;
        Trainer trainer = create_trainer(KINDS[kind].evaluation, shape);
        Model *model = &trainer.learner->model;
        Random random = {3};
        if (trained->shape.pooling == shape.pooling) {
            learner_import(trainer.learner, RULE_RENJU, trained);
        } else {
            model_restart(model, &random);
        }
        add_noise(model, 0.004F, &random);
        for (int i = trainer.learner->version_2_size; i < model->size; i++) {
            model->parameters[i] = random_noise(&random, 0.2F);
        }
        float logits[MAX_STONES] = {0};
        float risks[MAX_STONES] = {0};
        WeightSet set = {0};
        Losses in_floats = study(&trainer, games.games[0], logits, risks);
        Losses in_integers = judge_export(&trainer, games, &set);
        compare_scores(games.games[0], set.by_rule[RULE_RENJU], logits, risks);
        ck_assert_int_gt(in_integers.policies, 5);
        ck_assert_double_eq_tol(losses_policy(&in_integers), losses_policy(&in_floats), 0.02);
        weight_set_free(&set);
        trainer_free(&trainer);
    }
}
END_TEST

START_TEST(a_widened_network_judges_as_before_and_its_new_units_fire) {
    const GameSpan games = play_games(GAME_COUNT);
    const Weights *embedded = weights_embedded(EVALUATION_NETWORK, RULE_RENJU);
    const Losses before =
        judge_games(&(WeightSet){.by_rule[RULE_RENJU] = (Weights *)embedded}, games, LAMBDA, 1);
    Trainer trainer = create_trainer(EVALUATION_NETWORK, wider_than_embedded());
    WeightSet set = {0};
    Random random = {1};
    learner_import(trainer.learner, RULE_RENJU, embedded);
    Losses after = judge_export(&trainer, games, &set);
    ck_assert_mem_eq(&after, &before, sizeof after);

    // A block of channels, and for each colour a block of hidden units and two of narrow ones.
    const int added = (1 + 2 * 3) * UNIT_BLOCK;
    ck_assert_int_ge(trainer_begin_run(&trainer, games, &random).dead, added);
    trainer_end_run(&trainer);
    after = judge_export(&trainer, games, &set);
    ck_assert_double_eq_tol(losses_value(&after), losses_value(&before), 0.001);
    ck_assert_double_eq_tol(losses_policy(&after), losses_policy(&before), 0.005);
    ck_assert_int_lt(trainer_begin_run(&trainer, games, &random).dead, added / 10);
    weight_set_free(&set);
    trainer_free(&trainer);
}
END_TEST

static void set_column(Model *model, const Tensor *tensor, int column, float weight) {
    for (int row = 0; row < tensor->rows; row++) {
        model->start[tensor_offset(tensor, row) + column] = weight;
    }
}

// Silences one channel, and every third unit of White's layers. Returns how many those are.
static int silence_units(NetworkLearner *learner) {
    const Side *side = network_side(learner, RULE_RENJU, WHITE);
    const Layer *layers[] = {&side->threats.layers[0], &side->threats.layers[1], &side->hidden,
                             &side->value.narrow};
    int count = 1;
    set_column(&learner->base.model, learner->windows[0], 1, -2);
    set_column(&learner->base.model, learner->windows[1], 1, -2);
    for (size_t i = 0; i < sizeof layers / sizeof(const Layer *); i++) {
        for (int unit = 0; unit < layers[i]->bias->width; unit += 3, count++) {
            set_column(&learner->base.model, layers[i]->bias, unit, -60);
        }
    }
    return count;
}

START_TEST(a_silent_unit_starts_afresh_with_no_weight_on_it) {
    const GameSpan games = play_games(GAME_COUNT);
    const Weights *embedded = weights_embedded(EVALUATION_NETWORK, RULE_RENJU);
    Trainer trainer = create_trainer(EVALUATION_NETWORK, embedded->shape);
    Model *model = &trainer.learner->model;
    WeightSet set = {0};
    Random random = {1};
    learner_import(trainer.learner, RULE_RENJU, embedded);
    for (int i = 0; i < model->size; i++) {
        model->start[i] += random_noise(&random, 0.03F);
    }
    const int silenced = silence_units((NetworkLearner *)trainer.learner);
    const Losses before = judge_export(&trainer, games, &set);
    for (int survey = 0; survey < 2; survey++) {
        const int dead = trainer_begin_run(&trainer, games, &random).dead;
        ck_assert_msg(survey ? dead == 0 : dead >= silenced, "%d dead in survey %d", dead, survey);
        trainer_end_run(&trainer);
    }
    const Losses after = judge_export(&trainer, games, &set);
    ck_assert_double_eq_tol(losses_value(&after), losses_value(&before), 1e-5);
    ck_assert_double_eq_tol(losses_policy(&after), losses_policy(&before), 1e-5);
    weight_set_free(&set);
    trainer_free(&trainer);
}
END_TEST

START_TEST(small_errors_are_gathered_without_bias) {
    enum { COUNT = 40, SEEDS = 20000 };
    float exact[COUNT] = {-0.5F, 0.3F};
    double means[COUNT] = {0};
    int kept = 0;
    for (int i = 2; i < COUNT; i++) {
        exact[i] = 2e-5F * (float)(i + 10);
    }
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        float errors[COUNT];
        sample_gather_small_errors(memcpy(errors, exact, sizeof exact), COUNT, seed);
        for (int i = 0; i < COUNT; i++) {
            means[i] += (double)errors[i] / SEEDS;
            kept += errors[i] != 0;
        }
    }
    ck_assert_int_lt(kept, SEEDS * COUNT / 4);
    for (int i = 0; i < COUNT; i++) {
        ck_assert_double_eq_tol(means[i], exact[i], 4e-5);
    }
}
END_TEST

START_TEST(centring_leaves_the_weights_as_they_were) {
    const GameSpan games = play_games(2);
    Trainer trainer = create_trainer(EVALUATION_NETWORK, FORMAT_3_SHAPE);
    Model *model = &trainer.learner->model;
    Random random = {1};
    model_restart(model, &random);
    float *before = memcpy(model_array(model), trainer_weights(&trainer), model->size * sizeof(float));
    for (int stage = 0; stage < 2; stage++) {
        if (stage == 0) {
            trainer_begin_run(&trainer, games, &random);
        } else {
            trainer_end_run(&trainer);
        }
        const float *after = trainer_weights(&trainer);
        float drift = 0;
        int centring_ties = 0;
        for (int i = 0; i < model->size; i++) {
            drift = fmaxf(drift, fabsf(after[i] - before[i]));
        }
        for (int i = 0; i < model->tie_count; i++) {
            centring_ties += model->ties[i].share < 0;
        }
        ck_assert_float_lt(drift, 1e-4F);
        ck_assert_int_eq(centring_ties > 0, stage == 0);
    }
    model_free_array(model, before);
    trainer_free(&trainer);
}
END_TEST

// One row is in every step, and its twin only in those that have a gradient.
static void count_visit(const Learner *learner, const Study *request) {
    (void)learner;
    request->game->turns->score++;
}

START_TEST(a_step_studies_each_game_once_whatever_its_rule_and_the_threads) {
    Random random = {5};
    for (int jobs = 1; jobs <= 4; jobs++) {
        Turn visits[GAME_COUNT] = {0};
        TrainingGame games[GAME_COUNT];
        const TrainingGame *pointers[GAME_COUNT];
        for (int i = 0; i < GAME_COUNT; i++) {
            games[i] = (TrainingGame){.rule = ALL_RULES[random_below(&random, RULE_COUNT)],
                                      .length = 1 + random_below(&random, 100),
                                      .turns = &visits[i]};
            pointers[i] = &games[i];
        }
        Trainer trainer = trainer_create(pattern_learner_create(RULE_RENJU), LAMBDA, jobs);
        trainer.learner->study = count_visit;
        trainer_step(&trainer, (GameSpan){pointers, GAME_COUNT}, (Step){0}, &(Losses){0});
        for (int i = 0; i < GAME_COUNT; i++) {
            ck_assert_int_eq(visits[i].score, 1);
        }
        trainer_free(&trainer);
    }
}
END_TEST

START_TEST(a_row_makes_up_for_the_steps_that_it_sat_out) {
    Model model = {0};
    const Tensor *tensor = model_add(&model, (Tensor){2, 1, .rate_scale = 1, .decay = 1});
    model_begin(&model);
    Optimiser optimiser = optimiser_create(&model);
    Workspace workspace = workspace_create(&model, false);
    Random random = {1};
    const Step step = {0.01F, 0.5F, 1};
    optimiser_resume(&optimiser, 10000);
    for (int i = 0; i < 600; i++) {
        const float slope = random_below(&random, 8) ? 0 : 0.5F + random_noise(&random, 1);
        workspace_clear(&workspace);
        for (int row = 0; row < 1 + (slope != 0); row++) {
            workspace.gradient[workspace_row(&workspace, tensor, row)] = slope;
        }
        optimiser_step(&optimiser, &workspace, 1, step);
    }
    optimiser_settle(&optimiser, step);
    ck_assert_float_lt(model.parameters[0], -0.3F);
    ck_assert_float_eq_tol(model.parameters[1], model.parameters[0], -0.1F * model.parameters[0]);
    workspace_free(&workspace);
    optimiser_free(&optimiser);
    model_free(&model);
}
END_TEST

// Rows of zeros but for one element, in a column of its own, so that each element is a singular value.
START_TEST(an_orthogonal_step_is_as_long_in_every_direction) {
    enum { WIDTH = 32 };
    for (int rows = 10; rows < 60; rows += 22) {
        Model model = {0};
        const Tensor *tensor = model_add(&model, (Tensor){rows, WIDTH, .rate_scale = 1, .orthogonal = true});
        model_begin(&model);
        Optimiser optimiser = optimiser_create(&model);
        Workspace workspace = workspace_create(&model, false);
        const Step step = {1, 0, 1};
        float *gradient = workspace.gradient + workspace_tensor(&workspace, tensor);
        for (int row = 0; row < min_int(rows, WIDTH); row++) {
            gradient[row * WIDTH + row * 7 % WIDTH] = powf(-0.85F, (float)row);
        }
        optimiser_resume(&optimiser, 10000);
        optimiser_step(&optimiser, &workspace, 1, step);
        optimiser_settle(&optimiser, step);
        const float length = -model.parameters[0];
        ck_assert_float_gt(length, 1);
        for (int i = 0; i < model.size; i++) {
            const float expected = gradient[i] == 0 ? 0 : copysignf(length, -gradient[i]);
            ck_assert_float_eq_tol(model.parameters[i], expected, gradient[i] == 0 ? 1e-4F : 0.3F * length);
        }
        workspace_free(&workspace);
        optimiser_free(&optimiser);
        model_free(&model);
    }
}
END_TEST

START_TEST(an_exported_layer_cannot_overflow) {
    const Tensor layer = {64, 2, sizeof(int16_t), 1 << WEIGHT_BITS, .largest_input = MAX_INPUT};
    float weights[64][2];
    for (int row = 0; row < layer.rows; row++) {
        weights[row][0] = 0.5F;
        weights[row][1] = -3;
    }
    Weights *file = weights_create(EVALUATION_NETWORK, RULE_FREESTYLE, FORMAT_3_SHAPE);
    transfer_whole(&(Transfer){.written = &weights[0][0], .target = file}, &layer, 0);
    const int16_t *words = (const int16_t *)file->payload;
    ck_assert_int_eq(words[0], 1 << WEIGHT_BITS >> 1);
    ck_assert_int_ge((int64_t)words[2] * layer.rows * MAX_INPUT, INT32_MIN);
    ck_assert_int_lt(words[2], -1000);
    weights_destroy(file);
}
END_TEST

START_TEST(targets_blend_scores_with_what_followed) {
    const int16_t a = (int16_t)point_at(0, 0);
    const int16_t b = (int16_t)point_at(1, 1);
    TrainingGame game = {.winner = BLACK, .length = 3, .turns = (Turn[]){{a, b, 0}, {a, a, 0}, {a, a, 0}}};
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
    return suite_of(
        "learners",
        (const TTest *[]){gradients_match_finite_differences, the_engine_computes_what_the_trainer_does,
                          a_widened_network_judges_as_before_and_its_new_units_fire,
                          a_silent_unit_starts_afresh_with_no_weight_on_it,
                          small_errors_are_gathered_without_bias, centring_leaves_the_weights_as_they_were,
                          a_step_studies_each_game_once_whatever_its_rule_and_the_threads,
                          a_row_makes_up_for_the_steps_that_it_sat_out,
                          an_orthogonal_step_is_as_long_in_every_direction, an_exported_layer_cannot_overflow,
                          targets_blend_scores_with_what_followed, a_risk_settles_where_few_drops_exceed_it,
                          NULL});
}

#include "tools/train/judge.h"

#include "base/heap.h"
#include "eval/evaluator.h"
#include "tools/cli/jobs.h"

#include <stdlib.h>

void weight_set_free(WeightSet *set) {
    for (int rule = 0; rule <= RULE_CARO; rule++) {
        weights_destroy(set->by_rule[rule]);
        set->by_rule[rule] = NULL;
    }
}

typedef struct {
    const WeightSet *weights;
    GameSpan games;
    float lambda;
    int jobs;
    Losses losses[MAX_JOBS];
} Trial;

static void judge_position(Evaluator *evaluator, const Board *board, const Sample *sample, Losses *losses) {
    float logit = (float)evaluator->score(evaluator, board) / SCORE_SCALE;
    sample_value_loss(sample, logit, losses);
    if (evaluator->risk) {
        sample_risk_loss(sample, logit, (float)evaluator->risk(evaluator, board), losses);
    }
    if (sample->moves.count) {
        int steps[MAX_STONES];
        float logits[MAX_STONES];
        evaluator->policy(evaluator, board, &sample->moves, steps);
        for (int i = 0; i < sample->moves.count; i++) {
            logits[i] = (float)steps[i] / LOGIT_SCALE;
        }
        sample_policy_loss(sample, logits, losses);
    }
}

static void judge_game(Evaluator *evaluator, Board *board, const TrainingGame *game, float lambda,
                       Losses *losses) {
    float targets[MAX_STONES];
    sample_begin_game(board, game, lambda, targets);
    for (int ply = 0; ply < game->length; ply++) {
        Sample sample;
        sample_prepare(&sample, board, game, targets);
        if (sample.has_value) {
            judge_position(evaluator, board, &sample, losses);
        }
        board_play(board, game->turns[ply].played);
    }
}

static void judge_share(void *context, int worker) {
    Trial *trial = context;
    Board *board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE));
    Evaluator *evaluators[RULE_CARO + 1] = {NULL};
    Losses losses = {0};
    for (int64_t i = worker; i < trial->games.count; i += trial->jobs) {
        const TrainingGame *game = trial->games.games[i];
        const Weights *weights = trial->weights->by_rule[weights_rule(game->rule)];
        if (!weights) {
            continue;
        }
        if (!evaluators[game->rule]) {
            evaluators[game->rule] = heap_require(evaluator_create(weights->evaluation, game->rule, weights));
        }
        judge_game(evaluators[game->rule], board, game, trial->lambda, &losses);
    }
    trial->losses[worker] = losses;
    for (int rule = 0; rule <= RULE_CARO; rule++) {
        evaluator_destroy(evaluators[rule]);
    }
    board_destroy(board);
}

Losses judge_games(const WeightSet *weights, GameSpan games, float lambda, int jobs) {
    Trial trial = {.weights = weights, .games = games, .lambda = lambda, .jobs = jobs};
    Losses sum = {0};
    jobs_run(jobs, judge_share, &trial);
    for (int i = 0; i < jobs; i++) {
        losses_add(&sum, &trial.losses[i]);
    }
    return sum;
}

bool test_sets_read(TestSets *tests, const TextList *paths, Error *error) {
    bool read = true;
    tests->paths = paths;
    tests->games = heap_allocate(paths->count, sizeof(Corpus));
    for (int i = 0; i < paths->count && read; i++) {
        read = corpus_read(&tests->games[i], paths->items[i], &(int64_t){0}, error);
    }
    return read;
}

void test_sets_free(TestSets *tests) {
    for (int i = 0; tests->games && i < tests->paths->count; i++) {
        corpus_free(&tests->games[i]);
    }
    free(tests->games);
}

void judge_test_sets(const WeightSet *weights, const TestSets *tests, int jobs) {
    for (int i = 0; i < tests->paths->count; i++) {
        const char *path = tests->paths->items[i];
        Losses losses = judge_games(weights, corpus_span(&tests->games[i]), 0, jobs);
        if (losses.values) {
            printf("  %s: value %.5f; policy %.4f; best move first %.1f%%; risk %.4f\n", path,
                   losses_value(&losses), losses_policy(&losses), losses_first_choices(&losses),
                   losses_risk(&losses));
        } else {
            printf("  %s: no positions of a rule that is being learned\n", path);
        }
    }
    fflush(stdout);
}

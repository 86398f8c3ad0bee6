#include "tools/train/trainer.h"

#include "base/heap.h"
#include "tools/cli/jobs.h"
#include "tools/train/vectors.h"

#include <stdlib.h>

Trainer trainer_create(Learner *learner, float lambda, int jobs) {
    Trainer trainer = {.learner = learner,
                       .optimiser = optimiser_create(&learner->model),
                       .lambda = lambda,
                       .jobs = jobs,
                       .workspaces = heap_allocate(jobs, sizeof(Workspace)),
                       .studies = heap_allocate(jobs, sizeof(Study))};
    for (int i = 0; i < jobs; i++) {
        trainer.workspaces[i] = workspace_create(&learner->model, true);
        trainer.studies[i] = (Study){.workspace = &trainer.workspaces[i],
                                     .scratch = vectors_allocate(learner->scratch_bytes),
                                     .board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE)),
                                     .learning = true};
    }
    return trainer;
}

void trainer_free(Trainer *trainer) {
    for (int i = 0; i < trainer->jobs; i++) {
        workspace_free(&trainer->workspaces[i]);
        vectors_free(trainer->studies[i].scratch, trainer->learner->scratch_bytes);
        board_destroy(trainer->studies[i].board);
    }
    free(trainer->workspaces);
    free(trainer->studies);
    optimiser_free(&trainer->optimiser);
    learner_destroy(trainer->learner);
}

UnitCount trainer_begin_run(Trainer *trainer, GameSpan sample, Random *random) {
    Learner *learner = trainer->learner;
    return learner->prepare ? learner->prepare(learner, sample, random) : (UnitCount){0};
}

void trainer_end_run(Trainer *trainer) {
    optimiser_settle(&trainer->optimiser, trainer->step);
    if (trainer->learner->finish) {
        trainer->learner->finish(trainer->learner);
    }
}

typedef struct {
    const Trainer *trainer;
    GameSpan games;
    Losses losses[MAX_JOBS];
} Batch;

static void study_share(void *context, int worker) {
    Batch *batch = context;
    const Trainer *trainer = batch->trainer;
    Losses losses = {0};
    Study study = trainer->studies[worker];
    study.lambda = trainer->lambda;
    study.losses = &losses;
    workspace_clear(study.workspace);
    // Each game goes to the thread with the fewest moves so far, which all of them can work out.
    int loads[MAX_JOBS] = {0};
    for (int64_t i = 0; i < batch->games.count; i++) {
        int idlest = 0;
        for (int job = 1; job < trainer->jobs; job++) {
            idlest = loads[job] < loads[idlest] ? job : idlest;
        }
        study.game = batch->games.games[i];
        loads[idlest] += study.game->length;
        if (idlest == worker) {
            trainer->learner->study(trainer->learner, &study);
        }
    }
    workspace_unfold(study.workspace);
    batch->losses[worker] = losses;
}

void trainer_step(Trainer *trainer, GameSpan games, Step step, Losses *losses) {
    // A rule's games follow each other, so that its weights and its line effects stay in the caches.
    const TrainingGame **by_rule = heap_allocate((size_t)games.count, sizeof(TrainingGame *));
    Batch batch = {.trainer = trainer, .games.games = by_rule};
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        for (int64_t i = 0; i < games.count; i++) {
            if (games.games[i]->rule == ALL_RULES[rule]) {
                by_rule[batch.games.count++] = games.games[i];
            }
        }
    }
    jobs_run(trainer->jobs, study_share, &batch);
    free(by_rule);
    for (int i = 0; i < trainer->jobs; i++) {
        losses_add(losses, &batch.losses[i]);
    }
    trainer->step = step;
    optimiser_step(&trainer->optimiser, trainer->workspaces, trainer->jobs, step);
}

const float *trainer_weights(Trainer *trainer) {
    Workspace *workspace = &trainer->workspaces[0];
    workspace->rounded = false;
    const float *weights = workspace_fold_all(workspace);
    workspace->rounded = true;
    return weights;
}

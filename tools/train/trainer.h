// Fits a learner to batches of games, on several threads.
#pragma once

#include "tools/train/learner.h"
#include "tools/train/optimiser.h"

// So many games are enough to survey the units on.
enum { SURVEY_GAMES = 512 };

typedef struct {
    Learner *learner;
    Optimiser optimiser;
    float lambda; // see sample_value_targets; it may change between steps
    int jobs;
    Workspace *workspaces; // one for each job
    Study *studies;        // likewise
    Step step;             // the last
} Trainer;

// Takes over the learner.
Trainer trainer_create(Learner *learner, float lambda, int jobs);
void trainer_free(Trainer *trainer);

// Steps come in runs between these two. Outside a run, the model and the optimiser hold the whole state.
// `sample` should be a fair one of the run's games.
UnitCount trainer_begin_run(Trainer *trainer, GameSpan sample, Random *random);
void trainer_end_run(Trainer *trainer);

// The same batches and number of jobs give the same weights. Adds the batch's losses to `losses`.
void trainer_step(Trainer *trainer, GameSpan games, Step step, Losses *losses);

// The present weights, until the next call of any of these.
const float *trainer_weights(Trainer *trainer);

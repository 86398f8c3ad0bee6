// Fits a learner to a corpus with the AdamW optimiser, an epoch at a time.
#pragma once

#include "tools/train/corpus.h"
#include "tools/train/learner.h"

enum { MAX_EPOCHS = 1000 };

typedef struct {
    int64_t epochs;
    int64_t batch; // games
    int64_t seed;
    double rate;
    double decay;
    double hindsight;
} Schedule;

typedef struct {
    Losses training;
    Losses held_out;
} EpochReport;

typedef struct {
    Learner *learner;
    Corpus *corpus;
    Schedule schedule;
    int jobs;
    struct ThreadState *states;    // one for each job
    struct BatchGame *batch_games; // the games of a batch

    // With the model's parameters, these are all that a checkpoint needs.
    int epochs_done;
    EpochReport reports[MAX_EPOCHS];
    float *momentum;
    float *variance;
} Trainer;

Trainer *trainer_create(Learner *learner, Corpus *corpus, Schedule schedule, int jobs);
void trainer_destroy(Trainer *trainer);

// Leaves the model's weights folded and rounded. `keep_going` is called after each batch; if it says no,
// the epoch is abandoned and does not count as done.
bool trainer_run_epoch(Trainer *trainer, bool (*keep_going)(void *context, int64_t games_done), void *context,
                       Error *error);

// `identity` stands for everything that must be the same to go on from a checkpoint.
bool trainer_save(const Trainer *trainer, const char *path, uint64_t identity, Error *error);
bool trainer_resume(Trainer *trainer, const char *path, uint64_t identity, Error *error);

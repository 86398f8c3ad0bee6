// Passes over a fixed set of one rule's games, of which some are held out.
#pragma once

#include "tools/cli/progress.h"
#include "tools/train/trainer.h"

enum { MAX_EPOCHS = 1000 };

// A checkpoint's identity covers these bytes, and it holds those of the reports.
typedef struct {
    int64_t epochs;
    int64_t batch; // games
    int64_t seed;
    double rate;
    double decay;
    double lambda;
} Schedule;

typedef struct {
    Losses training;
    Losses held_out;
} EpochReport;

// Starts zeroed.
typedef struct {
    Corpus corpus;
    Rule rule; // whose weights the games are for
    int64_t positions;
    // Whole games, told apart by their moves, so that a game is on the same side in every run.
    const TrainingGame **training, **held_out;
    int64_t training_count, held_out_count;
    uint64_t moves_hash, labels_hash;
} Dataset;

// Free it even after a failure.
bool dataset_read(Dataset *dataset, const TextList *paths, Error *error);
void dataset_free(Dataset *dataset);

int64_t epoch_steps(const Dataset *dataset, const Schedule *schedule);

// Returns false if it was interrupted, which leaves the trainer of no use.
bool epoch_run(Trainer *trainer, const Dataset *dataset, const Schedule *schedule, int epoch,
               Progress *progress, Losses *losses, UnitCount *units);

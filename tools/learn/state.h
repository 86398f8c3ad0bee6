// All that a learning run has learned, and the files of its folder that hold it.
#pragma once

#include "tools/learn/report.h"
#include "tools/learn/settings.h"
#include "tools/train/judge.h"
#include "tools/train/trainer.h"

// Starts zeroed.
typedef struct {
    FILE *lock;
    int rule_count;
    Rule rules[RULE_COUNT];
    Trainer trainer;
    float *average;    // of the model's weights over the last steps: these play
    WeightSet weights; // the same, as files
    int rounds_done;
    RoundReport *reports; // of those, and of the round under way
} LearnState;

// Goes on from the folder's checkpoint, or sets the folder up. Fills in the settings' shape, round and parts.
// Close it even after a failure.
bool learn_state_open(LearnState *state, LearnSettings *settings, Error *error);
void learn_state_close(LearnState *state);

// Writes the average as the folder's networks.
bool learn_state_publish(LearnState *state, const LearnSettings *settings, Error *error);

void learn_state_next_round(LearnState *state);

// Writes the checkpoint, and tells the other machines which round is under way.
bool learn_state_save(LearnState *state, LearnSettings *settings, Error *error);

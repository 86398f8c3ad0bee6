// What a learning run shows of its progress.
#pragma once

#include "tools/learn/window.h"
#include "tools/statistics/statistics.h"
#include "tools/train/learner.h"

// Checkpoints hold these bytes.
typedef struct {
    int64_t games, positions; // so far
    int64_t steps, studied;   // in this round; the second counts games
    Sweep sweep;              // after those
    Losses training;
    Losses fresh; // on the round's new games, before they were learned from
    UnitCount units;
    int64_t outcomes[PAIR_OUTCOMES]; // of the pairs against the start
} RoundReport;

// Prints a line for the last of the rounds, and plots them all in the folder.
bool report_rounds(const RoundReport *reports, int count, const char *folder, Error *error);

// One measured search, and the tables that `sente bench` makes of several.
#pragma once

#include "base/json.h"
#include "player/player.h"

typedef struct {
    uint64_t nodes; // since the search began, as is the time
    int64_t elapsed_us;
    Point move;
    int score;
} Iteration;

typedef struct {
    const char *name;
    Options options;
    SearchResult result;
    int deepest;
    Iteration depths[MAX_DEPTH + 1]; // when each was first reached, from 1
} Trial;

// Searches with a fresh player. Fails if a file in the options is of no use.
bool trial_run(Trial *trial, const Board *board, Error *error);

// A row for each trial.
void trials_write_totals(const Trial *trials, int count, Buffer *out);

// A row for each depth, and a column for each trial.
void trials_write_depths(const Trial *trials, int count, Buffer *out);

void trials_write_json(const Trial *trials, int count, JsonWriter *writer, const char *key);

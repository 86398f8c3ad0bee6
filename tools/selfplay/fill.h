// Plays the games that a file of training games still lacks.
#pragma once

#include "tools/cli/command.h"
#include "tools/cli/shard.h"
#include "tools/selfplay/play.h"

// Wider than for a match: the evaluation must also know positions in which one side is ahead.
enum { TRAINING_MARGIN = 180 };

typedef struct {
    // By the game's number. Each change costs a thread a few milliseconds.
    Fixture (*fixture)(const void *context, int64_t number);
    const void *context;
    int64_t games; // in all shards together
    int64_t seed;
    Shard shard;
    double explore, varied; // as arena_play and arena_deal take them
    int jobs;
} Plan;

typedef struct {
    int64_t games, positions;
} GameCount;

// The file must be freshly opened for appending. `count` gets what it then holds of the plan's games.
Status selfplay_fill(GameFile *file, const Plan *plan, GameCount *count, Error *error);

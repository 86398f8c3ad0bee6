// The settings of `sente book expand`.
#pragma once

#include "tools/cli/shard.h"
#include "tools/position/study_state.h"

typedef enum { WINNER_FAVOURITE, WINNER_BLACK, WINNER_WHITE } Winner;

typedef struct {
    StudySettings study;
    int64_t jobs, seconds, positions;
    Shard shard;
    int64_t lines, breadth;
    bool prove;
    const char *proof;
    Winner winner;
    int64_t megabytes;
} ExpandSettings;

// The file in which a tuning run keeps its settings and its values.
#pragma once

#include "tools/tune/spsa.h"

typedef struct {
    const char *path;
    const Flag *flags; // describe `settings`
    const void *settings;
    size_t settings_size;
    bool with_ranges; // they come from the user's file, and must not change during the run
} TuningState;

bool tuning_state_save(const TuningState *state, const Spsa *spsa, Error *error);

// Takes the values and the progress from the file, if there is one. Refuses one with other settings.
bool tuning_state_restore(const TuningState *state, Spsa *spsa, Error *error);

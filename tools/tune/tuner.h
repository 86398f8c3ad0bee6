// Plays the pairs of a tuning run, between two processes of one brain that get opposite nudges.
#pragma once

#include "tools/openings/list.h"
#include "tools/tune/state.h"

// `match` has the brain as both its engines, and the openings come again after its pairs.
// Goes on until the pairs are done or the user interrupts.
bool tuner_run(const MatchSettings *match, const OpeningList *openings, Spsa *spsa, const TuningState *state,
               Error *error);

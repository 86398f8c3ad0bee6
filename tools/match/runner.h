// Plays a match's games, several at a time.
#pragma once

#include "tools/match/archive.h"
#include "tools/match/entrant.h"

// Starts each engine once, so that a mistyped command is an error and not a string of lost games.
bool runner_try_engines(const MatchShared *shared, Error *error);

// Plays the games that `tally` lacks, until it is complete or the user interrupts. `archive` may be NULL.
bool runner_play(MatchShared *shared, const OpeningList *openings, Tally *tally, Archive *archive,
                 Error *error);

// Plays a match's games, several at a time.
#pragma once

#include "tools/match/archive.h"
#include "tools/match/shared.h"

// Plays the games that `tally` lacks, until it is complete or the user interrupts. `archive` may be NULL.
// False if the match has failed.
bool runner_play(MatchShared *shared, const OpeningList *openings, Tally *tally, Archive *archive);

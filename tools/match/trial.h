// Before any game, each engine is started and asked for one move. A mistyped command or option is then an
// error, and not a string of games that test nothing.
#pragma once

#include "tools/match/shared.h"

// Fills the identity at `index`, or else fails the match.
bool engine_try(MatchShared *shared, int index, const EngineSettings *engine);

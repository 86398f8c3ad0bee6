// Default names for a match's engines.
#pragma once

#include "tools/match/settings.h"

// Names each engine that has no name after its program, and those with the same program by what differs, as
// in "sente-level=3". The commands must be valid, and no limits inherited yet.
void match_settings_derive_names(MatchSettings *settings);

bool match_name_is_taken(const MatchSettings *settings, const EngineSettings *asker, const char *name);

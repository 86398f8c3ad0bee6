// What the tables of a match's settings, their reader and their completion share.
#pragma once

#include "tools/match/settings.h"

// A limit that nobody has given.
enum { UNSET_LIMIT = -1 };

enum { USUAL_MEMORY_MIB = 350 };

extern const char MATCH_FORMAT[];
extern const Flag LIMIT_FLAGS[];  // of Limits
extern const Flag ENGINE_FLAGS[]; // of EngineSettings

// With the defaults, and no engines.
MatchSettings *match_settings_create(void);

// NULL if there is no room for another.
EngineSettings *match_settings_add_engine(MatchSettings *settings, Error *error);

// Does nothing if `name` is NULL.
bool match_settings_apply_preset(MatchSettings *settings, const char *name, Error *error);

bool match_settings_complete(MatchSettings *settings, Error *error);

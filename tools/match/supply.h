// The opening of each round. When a user's list runs out it comes again, mirrored; when Sente's own does, new
// openings are generated as they are needed.
#pragma once

#include "tools/match/game.h"

// Fills an empty list with the openings that the settings name, and checks that they fit the match.
bool supply_load(const MatchSettings *settings, OpeningList *list, Error *error);

bool supply_check(const MatchSettings *settings, const OpeningList *list, Error *error);

// Threads may share it.
typedef struct OpeningSupply OpeningSupply;

OpeningSupply *supply_create(const MatchSettings *settings, const OpeningList *list);
void supply_destroy(OpeningSupply *supply);

// Makes the rest of that game's round use its opening, which another build of Sente may have generated.
void supply_remember(OpeningSupply *supply, const Game *game);

void supply_get(OpeningSupply *supply, int64_t round, Opening *opening);

// games.jsonl, a match's one authority: a line of JSON for each game, appended as it ends. A game counts
// once its newline is written, so a line that a kill cut short is simply played again.
#pragma once

#include "tools/match/game.h"

#include <stdio.h>

extern const char JOURNAL_NAME[];

bool journal_append(FILE *file, const char *path, const Game *game, Error *error);

typedef bool GameVisitor(void *context, const Game *game, Error *error);

// Visits each game in the folder's journal once, in fixed memory. Returns the length of the whole lines, or
// -1 on failure.
int64_t journal_read(const char *folder, const MatchSettings *settings, GameVisitor *visit, void *context,
                     Error *error);

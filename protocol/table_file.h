// The transposition table as a file, so that a long analysis can go on another day.
#pragma once

#include "base/text.h"
#include "player/player.h"

// Both set `count` to the number of positions. `identity` is player_table_identity's.

// Replaces no file but an empty one or an earlier table.
bool table_file_save(const TranspositionTable *table, uint64_t identity, const char *path, uint64_t *count,
                     Error *error);

// Adds the positions to a prepared table of any size. On an error it adds none. A table of another or an
// unknown identity is `foreign`: see tt_import.
bool table_file_load(TranspositionTable *table, uint64_t identity, const char *path, uint64_t *count,
                     bool *foreign, Error *error);

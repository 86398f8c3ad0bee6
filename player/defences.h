// A score for every move worth a look, which shows the defences that hold and those that lose.
#pragma once

#include "player/player.h"

typedef struct {
    int count;
    uint64_t nodes; // of all moves together, as is the time
    int64_t elapsed_us;
    SearchResult lines[MAX_STONES]; // the best first
} Defences;

// Against a threat, the moves are those that may answer it, since all others lose; else they are those near
// the stones. The limits hold for all together, so a short search may not reach every move.
// There is no line if no legal move is allowed, or if memory is short. `hooks` may be NULL.
void defences_search(Player *player, const Board *board, const SearchLimits *limits, const SearchHooks *hooks,
                     Defences *defences);

// Finds stones that leave a position level, or with a chosen score.
#pragma once

#include "player/player.h"

enum { MAX_BALANCING_STONES = 3 };

typedef struct {
    int stones;    // to place, in alternating colours
    int score;     // to aim at, for the side that places the first
    uint64_t seed; // another seed finds other stones
} BalanceGoal;

// The result's line holds the stones, which are legal and make no five, and its score is the one that they
// leave. Its move is NO_POINT if there are no such stones, or if memory is short. The limits hold for the
// whole. `hooks` may be NULL; on_iteration gets the best stones so far.
SearchResult balance_find(Player *player, const Board *board, const SearchLimits *limits, BalanceGoal goal,
                          const SearchHooks *hooks);

// player_search, with a score that is fair to both sides: the mean of the last two iterations, since scores
// swing with the side that moves last.
SearchResult balance_weigh(Player *player, const Board *board, const SearchLimits *limits,
                           const SearchHooks *hooks);

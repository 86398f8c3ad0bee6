// Maximum-likelihood Elo ratings for a field of players.
#pragma once

#include "tools/statistics/statistics.h"

enum { MAX_PLAYERS = 32 };

typedef struct {
    int first;
    int second;
    Pentanomial pairs;
} Pairing;

// Fills one estimate for each player, with a mean rating of 0. The pairings must link all the players, but
// may have no games: each counts one drawn game beyond its own, which keeps a clean sweep finite.
void ratings_fit(const Pairing *pairings, int pairing_count, int player_count, Estimate *ratings);

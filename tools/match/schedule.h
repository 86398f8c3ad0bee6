// Who plays whom, and from which opening. All of it follows from a game's index, which is what lets a match
// be resumed, sharded and merged. A round gives every pairing one opening, to play with both colours.
#pragma once

#include "tools/match/settings.h"
#include "tools/openings/list.h"

enum { MAX_PAIRINGS = MAX_PLAYERS * (MAX_PLAYERS - 1) / 2 };

typedef struct {
    int64_t round;
    int pairing;
    Colour first_colour; // of the pairing's first engine
    int engines[2];      // by colour
} Fixture;

int schedule_pairing_count(const MatchSettings *settings);

// Without results. The first engine is the one that was named earlier.
Pairing schedule_pairing(const MatchSettings *settings, int index);

// Of all shards together.
int64_t schedule_game_count(const MatchSettings *settings);
int64_t schedule_shard_game_count(const MatchSettings *settings);

Fixture schedule_fixture(const MatchSettings *settings, int64_t game);

// The order in which a list's openings are played. The caller frees it.
int *schedule_shuffle(const MatchSettings *settings, const OpeningList *list);

// When the list runs out, it is played again in each of its seven other mirror images.
void schedule_opening(const MatchSettings *settings, const OpeningList *list, const int *order, int64_t round,
                      Opening *opening);

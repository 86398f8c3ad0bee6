// The running totals of a match. It keeps one byte for each game, and no moves.
#pragma once

#include "tools/match/game.h"
#include "tools/match/schedule.h"

typedef struct {
    int64_t wins;
    int64_t draws;
    int64_t losses;
} Score;

typedef struct {
    Score by_colour[2];
    int64_t faults[ENDING_COUNT];
    Conduct conduct;
    int64_t moves;
    int64_t total_ms;
    int64_t longest_ms;
} EngineTally;

// The test takes pairs in the order of the schedule and ignores those after its verdict. In the order of
// finishing, short games would count early, and the verdict would depend on --jobs.
typedef struct {
    Pentanomial pairs;
    double log_likelihood_ratio;
    SprtVerdict verdict;
} SprtTally;

typedef struct {
    const MatchSettings *settings;
    int64_t games;
    uint8_t *outcomes; // by game: 0 if unplayed, else 1 + the half points of its pairing's first engine
    Score black;
    EngineTally engines[MAX_PLAYERS];
    int pairing_count;
    Pairing pairings[MAX_PAIRINGS];     // whole pairs only
    Score pairing_scores[MAX_PAIRINGS]; // all games, for the first engine
    SprtTally sprt;
} Tally;

Tally *tally_create(const MatchSettings *settings);
void tally_destroy(Tally *tally);

static inline bool tally_has(const Tally *tally, int64_t game) {
    return tally->outcomes[game] != 0;
}

// The game must be new to it.
void tally_add(Tally *tally, const Game *game);

// The first engine's half points from games 2 * pair and 2 * pair + 1, or -1 unless both are played.
int tally_pair_outcome(const Tally *tally, int64_t pair);

// Whether no game remains to be played.
bool tally_is_complete(const Tally *tally);

Score score_sum(Score a, Score b);
int64_t score_games(Score score);

// The share of the points; 1/2 without games.
double score_rate(Score score);

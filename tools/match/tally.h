// The running totals of a match. It keeps a few hashes for each game, and no moves.
#pragma once

#include "tools/match/game.h"
#include "tools/match/schedule.h"
#include "tools/statistics/evidence.h"

typedef struct {
    int64_t wins;
    int64_t draws;
    int64_t losses;
} Score;

typedef struct {
    Score by_colour[2];
    int64_t faults[ENDING_COUNT];
    Conduct conduct;
    int64_t games_over_memory; // but within its tolerance
    int64_t moves;
    int64_t total_ms;
    int64_t longest_ms;
} EngineTally;

// The test takes pairs in the order of the schedule and ignores those after its verdict. In the order of
// finishing, short games would count early, and the verdict would depend on --jobs.
typedef struct {
    Evidence evidence;
    int64_t repeats_in_a_row;
    bool exhausted; // the engines only repeat their games, so no verdict will come
    double log_likelihood_ratio;
    SprtVerdict verdict;
} SprtTally;

typedef struct {
    Score score; // of all games, for the first engine
    int64_t distinct_games;
    int64_t forfeits[2][ENDING_COUNT]; // of the first engine and the second
    Evidence evidence;
} PairingTally;

typedef struct {
    const MatchSettings *settings;
    int64_t games;
    KeyTable distinct_games; // within a pairing, and with mirror images as one
    uint8_t *outcomes;       // by game: 0 if unplayed, else 1 + the half points of its pairing's first engine
    Pair *pairs;             // the sums of what their games have brought so far
    Score black;
    EngineTally engines[MAX_PLAYERS];
    int pairing_count;
    Pairing pairings[MAX_PAIRINGS]; // whole, distinct pairs only
    PairingTally details[MAX_PAIRINGS];
    SprtTally sprt;
} Tally;

Tally *tally_create(const MatchSettings *settings);
void tally_destroy(Tally *tally);

static inline bool tally_has(const Tally *tally, int64_t game) {
    return tally->outcomes[game] != 0;
}

// The game must be new to it.
void tally_add(Tally *tally, const Game *game);

// That of games 2 * index and 2 * index + 1, or NULL unless both are played.
const Pair *tally_pair(const Tally *tally, int64_t index);

// Whether no game remains to be played.
bool tally_is_complete(const Tally *tally);

Score score_sum(Score a, Score b);
int64_t score_games(Score score);

// The share of the points; 1/2 without games.
double score_rate(Score score);

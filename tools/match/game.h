// One judged game of a match, and its form as JSON.
#pragma once

#include "tools/match/schedule.h"

typedef enum {
    ENDING_FIVE,
    ENDING_STONE_LIMIT,
    ENDING_LEVEL_EVALUATIONS,
    ENDING_CRASH,
    ENDING_ILLEGAL_MOVE,
    ENDING_FOUL,
    ENDING_MEMORY,
    ENDING_TIME,
    ENDING_COUNT,
    FIRST_FAULT = ENDING_CRASH,
} Ending;

// How an engine behaved, short of losing for it.
typedef struct {
    int64_t late_moves;
    int64_t complaints;
    int64_t stray_lines;
    int64_t control_bytes;
    int64_t peak_memory; // bytes
} Conduct;

typedef struct {
    int64_t index; // in the schedule, from 0; files count from 1
    bool swapped;  // in Swap2, the opener ended up as White
    Ending ending;
    Conduct conduct[2]; // by colour
    Record record;
} Game;

const char *ending_name(Ending ending);

// The flag that decides when an engine loses by this fault, or NULL.
const char *ending_flag(Ending ending);

void conduct_write(const Conduct *conduct, JsonWriter *writer);

// A game with its board and names, but no moves.
void game_reset(Game *game, const MatchSettings *settings, int64_t index);

// Gives each engine the other colour.
void game_set_swapped(Game *game, const MatchSettings *settings);

// With the colours as they were played.
Fixture game_fixture(const Game *game, const MatchSettings *settings);

// Hashes that all mirror images share: of the first `stones`, and of the whole game with its result.
uint64_t game_opening_key(const Game *game, int stones);
uint64_t game_key(const Game *game);

void game_write(const Game *game, bool with_messages, JsonWriter *writer);

// Fails unless the game is one of this match's.
bool game_read(Game *game, const MatchSettings *settings, const Json *json, Error *error);

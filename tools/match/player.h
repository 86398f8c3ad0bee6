// One engine at the board: its process, its side of the Gomocup protocol, its clock and its memory.
#pragma once

#include "tools/match/game.h"
#include "tools/process.h"

#include <stdatomic.h>

// What all players of a match share.
typedef struct {
    const MatchSettings *settings;
    Nursery *nursery;
    atomic_bool closing; // once set, games in progress are abandoned
} Venue;

bool venue_is_closing(const Venue *venue);

// Why a player cannot go on. `reason` completes a sentence that starts with its name.
typedef struct {
    enum { FAILURE_FAULT, FAILURE_ABANDONED, FAILURE_NO_PROCESS } kind;
    Ending fault;
    char reason[REASON_CAPACITY - NAME_CAPACITY];
} Failure;

typedef struct {
    long x; // as the engine wrote them, so possibly off the board
    long y;
    RecordedMove move; // all but the point
} Answer;

typedef struct Player Player;

// Starts no process yet.
Player *player_create(const Venue *venue, int engine);
void player_destroy(Player *player);
int player_engine(const Player *player);

// Sends END and ends the process, if there is one. The next game starts another.
void player_dismiss(Player *player);

// After any failure below, the process is gone.

// Until the game ends, the player keeps `conduct` up to date and copies its conversation to `log`, if given.
bool player_begin_game(Player *player, Conduct *conduct, Buffer *log, Failure *failure);
bool player_move(Player *player, const Record *record, Answer *answer, Failure *failure);

// The last check of memory. Call it after every game, however that went.
bool player_end_game(Player *player, Failure *failure);

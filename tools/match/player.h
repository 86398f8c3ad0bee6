// One engine at the board: its side of the Gomocup protocol, and its clock.
#pragma once

#include "tools/match/connection.h"

typedef struct {
    Stones stones;     // one, except in Swap2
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
bool player_swap2(Player *player, const Record *record, Answer *answer, Failure *failure);

// The last check of memory. Call it after every game, however that went.
bool player_end_game(Player *player, Failure *failure);

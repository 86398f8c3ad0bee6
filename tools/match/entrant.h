// One engine at the board: its side of the Gomocup protocol, and its clock.
#pragma once

#include "tools/match/connection.h"

typedef struct {
    ReplyStones stones; // one, except in Swap2
    RecordedMove move;  // all but the point
} Answer;

typedef struct Entrant Entrant;

// Starts no process yet. `engine` is read anew for every game.
Entrant *entrant_create(MatchShared *shared, int index, const EngineSettings *engine);
void entrant_destroy(Entrant *entrant);
int entrant_engine(const Entrant *entrant);

// Sends END and ends the process, if there is one. The next game starts another.
void entrant_dismiss(Entrant *entrant);

// As process_memory, while it has a process.
int64_t entrant_memory(Entrant *entrant);

// After any failure below, the process is gone.

// Until the game ends, the entrant keeps `conduct` up to date and copies its conversation to `log`, if given.
bool entrant_begin_game(Entrant *entrant, Conduct *conduct, Buffer *log, Failure *failure);
bool entrant_move(Entrant *entrant, const Record *record, Answer *answer, Failure *failure);
bool entrant_swap2(Entrant *entrant, const Record *record, Answer *answer, Failure *failure);

// In place of a game: asks for a move, since an engine may keep its complaints until then, and for
// ABOUT. The failure is fatal if it rejects a setting.
bool entrant_interview(Entrant *entrant, const Record *record, char about[ABOUT_CAPACITY], Failure *failure);

// The last check of memory. Call it after every game, however that went.
bool entrant_end_game(Entrant *entrant, Failure *failure);

// A game between a person and Sente.
#pragma once

#include "base/json.h"
#include "record/tree.h"
#include "search/searcher.h"

typedef struct {
    GameTree tree; // one line of moves, with the result
    Board *board;
    Result result;
    Colour person;
    int level;
} Duel;

// Takes up the game that leads to `node`, without its comments and variations. If the record is of an earlier
// duel, the person's colour and the level are as they were; if not, the level is 0.
void duel_start(Duel *duel, const GameTree *record, Node *node);
void duel_free(Duel *duel);

// Names the players so that duel_start knows them again.
void duel_seat(Duel *duel, Colour person, int level);

bool duel_require_unfinished(const Duel *duel, Error *error);

// For the side to move. A move that the rule does not allow is refused with the reason.
bool duel_play(Duel *duel, Point move, Error *error);

// Sente's move, if it is its turn in an unfinished game; or else NO_POINT.
Point duel_reply(Duel *duel, Searcher *searcher, const Options *options);

// Takes back a resignation, or else the person's last move and all after it.
bool duel_undo(Duel *duel, Error *error);

bool duel_resign(Duel *duel, Error *error);

// Members of an open object: the moves, the seats, the forbidden points and the result.
void duel_write(JsonWriter *writer, const Duel *duel);

// A game as the library keeps it: set-up stones, one line of moves, and the record's facts.
#pragma once

#include "library/boundary.h"
#include "record/stones.h"

typedef struct Tag {
    struct Tag *next;
    char name[PROPERTY_NAME_CAPACITY];
    char text[];
} Tag;

struct SenteGame {
    Board *board;
    int room;      // for plies on the board, which is replaced by a larger one as the game grows
    int start_ply; // the plies before it are the set-up
    Result result;
    Tag *tags;
};

bool rule_import(const char *name, Rule *rule, SenteError *error);

// Whether an SGF property is a fact about the game, rather than a part of its position, rule or file.
bool tag_is_allowed(const char *name);

// sente_game_set_up, for stones that are known to be sound.
bool game_set_up(SenteGame *game, const Stones *stones, SenteError *error);

// Plays an empty point or a pass in an unfinished game. A foul loses it.
bool game_advance(SenteGame *game, Point move, SenteError *error);

// The stones after so many of the board's plies.
void game_stones(const SenteGame *game, int plies, Stones *stones);

// Gives the position to a full-size board, without its passes, so that a search has room for its own.
void game_to_board(const SenteGame *game, Board *board);

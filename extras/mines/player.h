// Chooses moves. It is given the board and nothing else, so it sees only what a person would.
#pragma once

#include "extras/mines/posterior.h"

typedef enum {
    REASON_NONE,        // every hidden cell is a mine
    REASON_SAFE,        // proved safe
    REASON_OPENING,     // a corner, which has the best chance to open an area
    REASON_ENDGAME,     // best play for the rest of the game
    REASON_POCKET,      // best play for a group that is cut off from the rest
    REASON_FIFTY_FIFTY, // a guess that nothing will ever make safer
    REASON_LOOKAHEAD,   // the best balance of safety and what it may reveal
    REASON_SAFEST,      // the least likely to be a mine
} Reason;

typedef struct {
    int cell;
    Reason reason;
    double risk;
    double win_chance; // with REASON_ENDGAME
} Move;

typedef struct {
    double *probabilities; // for each cell
    bool exact;
    double standard_error; // if not exact: the largest of any cell
} Analysis;

typedef struct Player Player;

Player *player_create(const Shape *shape, const Inference *inference);
void player_destroy(Player *player);

// Between calls of this, each board must follow from the one before.
void player_new_game(Player *player);

// Infers no more than it takes to find a move. False if the board is contradictory or too wide for the
// method.
bool player_choose(Player *player, const Board *board, Move *move, Error *error);

// The same, but player_analysis is then up to date whatever the move.
bool player_analyse(Player *player, const Board *board, Move *move, Error *error);

// Up to date after player_analyse, and after any guess but the opening.
const Analysis *player_analysis(const Player *player);

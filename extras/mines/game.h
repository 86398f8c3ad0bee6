// The rules. A game holds the mines; players are shown only its board.
#pragma once

#include "base/random.h"
#include "extras/mines/board.h"

typedef enum { GAME_ON, GAME_WON, GAME_LOST } GameStatus;

typedef struct {
    Board board;
    GameStatus status;
    int clicks;
    int safe_left;
    Random random;
    bool mines[MAX_SIDE * MAX_SIDE];
} Game;

// Starts game `number` of the series that `seed` stands for. The board must have room for one safe cell.
void game_start(Game *game, const Shape *shape, uint64_t seed, int number);

// Opens a hidden cell, and all around every 0 that this uncovers. The first click lays the mines, anywhere
// else.
void game_open(Game *game, int cell);

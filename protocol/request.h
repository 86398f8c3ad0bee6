// The requests that make the brain think. Each reports its search, is charged to the clock, and answers once.
// They fail, and change nothing, on a full board.
#pragma once

#include "player/swap2.h"
#include "protocol/brain.h"

// Makes `position` the game, then prints a move and plays it.
bool request_move(Brain *brain, const Position *position, int64_t asked_us, Error *error);

// The same in the present game, after showing the best `count` moves, or every defence.
bool request_lines(Brain *brain, int count, int64_t asked_us, Error *error);
bool request_defences(Brain *brain, int64_t asked_us, Error *error);

// Prints and plays one or two stones that leave the side to move with about `score`.
bool request_balance(Brain *brain, int stones, int score, int64_t asked_us, Error *error);

// Makes `position` the game, with colours by the order of its stones, and plays the answer, which the caller
// prints. Unless the answer is one stone, the game goes on as if the brain were Black.
bool request_swap2(Brain *brain, const Position *position, int64_t asked_us, Swap2Answer *answer,
                   Error *error);

// Makes that many decisions of an opening, which share the turn, and makes its stones the game.
bool request_opening(Brain *brain, OpeningState *state, int decisions, int64_t asked_us, Error *error);

// The best few moves of a position, each with its score and line.
#pragma once

#include "player/player.h"

// Finds up to `wanted` legal moves; the limits hold for all of them together. Of moves that are mirror images
// in this position, several lines list only one. Moves that ignore
// a threat are listed only if nothing else is allowed, and a forced move gets a full search. There is no line
// if no legal move is allowed, or if memory is short. `hooks` may be NULL; let them exclude all points but
// one to score just that move.
void multi_pv_search(Player *player, const Board *board, const SearchLimits *limits, int wanted,
                     const SearchHooks *hooks, MultiPv *lines);

// Turns the result for the position after `move` into that for the position before it.
void line_prepend(SearchResult *result, Point move);

// From 0 to 1, for the side whose score it is; a draw counts half. Only a proven result gives 0 or 1.
double score_win_rate(int score);

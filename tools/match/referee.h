// Plays one game between two entrants and judges it.
#pragma once

#include "engine/board.h"
#include "tools/match/entrant.h"
#include "tools/openings/list.h"

// `game` comes from game_reset, `board` has the match's rule and size, and `entrants` go by colour; in Swap2,
// the opener is Black. False if the game does not count, and then the match is closing.
bool referee_play(MatchShared *shared, Board *board, Entrant *const entrants[2], const Opening *opening,
                  Game *game, Buffer *log);

// The number of stones at which a game is drawn.
int referee_stone_limit(const MatchSettings *settings);

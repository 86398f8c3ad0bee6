// Plays one game between two entrants and judges it.
#pragma once

#include "engine/board.h"
#include "tools/match/entrant.h"
#include "tools/openings/list.h"

typedef enum { GAME_JUDGED, GAME_ABANDONED, GAME_FAILED } GameStatus;

// `game` comes from game_reset, `board` has the match's rule and size, and `entrants` go by colour; in Swap2,
// the opener is Black. GAME_FAILED, with the error, means that a process could not be started, which is no
// engine's fault.
GameStatus referee_play(const MatchSettings *settings, Board *board, Entrant *const entrants[2],
                        const Opening *opening, Game *game, Buffer *log, Error *error);

// The number of stones at which a game is drawn.
int referee_stone_limit(const MatchSettings *settings);

// The games of a learning run, with the weights that lie in its folder.
#pragma once

#include "tools/cli/command.h"
#include "tools/learn/settings.h"
#include "tools/statistics/statistics.h"

// Fills this part's file for the round until it has `games`.
Status learn_play(const LearnSettings *settings, int64_t games, Error *error);

// Plays the round's pairs between the present weights and the start, at equal nodes.
Status learn_rate(const LearnSettings *settings, int64_t outcomes[PAIR_OUTCOMES], Error *error);

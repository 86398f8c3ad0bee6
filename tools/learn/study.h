// The half of a round that learns from the window.
#pragma once

#include "tools/cli/command.h"
#include "tools/learn/state.h"
#include "tools/learn/window.h"

// Takes the steps that so many new games are worth, less those that the round's report counts already, and
// publishes the networks.
Status learn_study(LearnState *state, LearnSettings *settings, const Window *window, int64_t new_games,
                   Error *error);

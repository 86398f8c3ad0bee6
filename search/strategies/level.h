// The levels under full strength. The weakest follow the policy; the rest search a little, and misjudge.
#pragma once

#include "search/strategy.h"

typedef struct {
    const Strategy *strategy;
    Evaluation evaluation;
    int max_depth, max_node; // 0 is no limit
    int noise;               // the most by which a score is off
    // For the policy player.
    int temperature; // in percent; at 100 a move is played with the chance that its logit gives it
    int oversight;   // the percentage of moves on which the opponent's threes go unseen
} Level;

// NULL at full strength.
const Level *level_find(const SearchOptions *options);

// Adds the level's limits, if there is a level. Tighter ones stay.
SearchLimits level_limits(const Level *level, SearchLimits limits);

// Plays what looks good, without looking ahead.
extern const Strategy POLICY_PLAYER_STRATEGY;

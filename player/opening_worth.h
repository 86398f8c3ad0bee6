// What a state of an opening is worth: a negamax over the rule's steps, with searches for leaves.
#pragma once

#include "player/budget.h"
#include "player/multi_pv.h"
#include "player/opening.h"

typedef struct {
    Player *player;
    Board *board; // scratch
    Budget budget;
    MultiPv lines; // scratch
} Appraiser;

// For `seat`, from searches of about `nodes` in all.
int opening_worth(Appraiser *appraiser, const OpeningState *state, Seat seat, int64_t nodes);

// The same after an action, for the player who makes it.
int opening_action_worth(Appraiser *appraiser, const OpeningState *state, OpeningAction action,
                         int64_t nodes);

// Lists and scores the options of a swap, a number or an offer.
void opening_rate_options(Appraiser *appraiser, const OpeningState *state, int64_t nodes,
                          OpeningAdvice *advice);

// The best `count` allowed points for the next stone, as if no rule came after it.
void opening_find_stones(Appraiser *appraiser, const OpeningState *state, int count, int64_t nodes,
                         OpeningAdvice *advice);

// Whether a player may still swap after the present step.
bool opening_swap_follows(const OpeningState *state);

// Weighs and makes the decisions of an opening rule. A position is worth what the rule makes of it: with N
// offers Black gets only the Nth best fifth move, and whoever may swap takes the better colour.
#pragma once

#include "engine/opening.h"
#include "player/player.h"

enum { MAX_OPENING_OPTIONS = 96 };

typedef struct {
    OpeningAction action;
    int score; // for the acting player, whichever colour it ends with; an estimate, never a proof
} OpeningOption;

typedef struct {
    int count;
    uint64_t nodes;
    OpeningOption options[MAX_OPENING_OPTIONS]; // the best first
} OpeningAdvice;

typedef struct {
    Rule rule; // of the game
    const OpeningState *state;
    const SearchLimits *limits; // for the whole answer
    const SearchHooks *hooks;   // may be NULL; only the clock's start and should_stop are used
    uint64_t seed;
} OpeningQuestion;

// The options of the present step; of symmetric ones, only one. At an offer they are the offers that are
// still due, each with its own score. `wanted` may be NULL; if not, that legal action is weighed as closely
// as the best, unless it is an offer. False if memory is short.
bool opening_advise(Player *player, const OpeningQuestion *question, const OpeningAction *wanted,
                    OpeningAdvice *advice);

// Sets `next` to the state after Sente's decision: one action, or all its offers, or all the stones that it
// places in a row under Swap and Swap2. Among options that are about as good, the seed chooses. False if
// memory is short.
bool opening_decide(Player *player, const OpeningQuestion *question, OpeningState *next, uint64_t *nodes);

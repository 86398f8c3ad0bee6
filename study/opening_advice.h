// What to do next in an opening.
#pragma once

#include "player/opening.h"
#include "study/analyst.h"

// The analyst's limits are for this one step. The advice is empty only if memory is short.
void analyst_advise(Analyst *analyst, Rule rule, const OpeningState *state, const OpeningAction *wanted,
                    OpeningAdvice *advice);

// At most a swap, a stone and a number.
enum { MAX_ADVISED_STEPS = 4 };

// The steps up to the next stone and its number, or up to the offers. Each supposes the best action before
// it.
typedef struct {
    int count;
    struct {
        OpeningState state;
        OpeningAdvice advice;
    } steps[MAX_ADVISED_STEPS];
} OpeningPlan;

// `offers` is the number that has been declared, or 0 to have it advised.
void opening_plan_find(OpeningPlan *plan, Analyst *analyst, Rule rule, const OpeningState *state, int offers);

// `lines` limits the stones listed at a step, but not the offers. The board has the state's stones.
void opening_plan_add_text(Buffer *out, const OpeningPlan *plan, const Board *board, int lines);
void opening_plan_write(JsonWriter *writer, const OpeningPlan *plan, const Board *board, int lines);

// An object with "action" and "win_rate".
void opening_option_write(JsonWriter *writer, const char *key, OpeningOption option);

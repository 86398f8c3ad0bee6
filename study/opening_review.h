// Judges the decisions of an opening by the rule that it was played under.
#pragma once

#include "study/opening_advice.h"

typedef struct {
    StepKind step;
    Colour actor;
    int stones;           // on the board before it
    OpeningOption played; // of all offers, the one that is worth least
    OpeningOption best;
} JudgedDecision;

typedef struct {
    OpeningRule rule;
    int count;
    JudgedDecision decisions[MAX_OPENING_ACTIONS];
} OpeningReview;

// Judges the actions that led to `state`. With `stones_only`, the others were only supposed.
void opening_review_run(OpeningReview *review, Analyst *analyst, Rule rule, const OpeningState *state,
                        bool stones_only);
void opening_review_add_text(Buffer *out, const OpeningReview *review);
void opening_review_write(JsonWriter *writer, const char *key, const OpeningReview *review);

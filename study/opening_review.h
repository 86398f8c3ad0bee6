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

bool decision_is_faulted(const JudgedDecision *decision);
bool decision_places_stone(const JudgedDecision *decision);

// The move that it placed, or else the one that it followed, from 1.
int decision_move_number(const JudgedDecision *decision);

// Such as "White declares 2: 31%; inaccuracy. Better was 5 (48%)."
void decision_add_text(Buffer *out, const JudgedDecision *decision);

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

// An opening's state and its decisions, in words and in JSON.
#pragma once

#include "base/json.h"
#include "engine/opening.h"

// "stone", "swap", "declare", "offer" or "choose"; NULL once the opening is over.
const char *opening_step_word(StepKind step);

// Such as "place move 3, within the central 5 x 5 square".
void opening_add_task(Buffer *out, const OpeningState *state);

// Sentences on what `who` did from action number `first` on, such as "Sente swaps.".
void opening_add_deeds(Buffer *out, const char *who, const OpeningState *state, int first);

// A line such as "Zuisei (D11).", if the rule is Renju and the moves begin with one of its 26 openings.
void opening_add_name(Buffer *out, const Board *board);

// Members of an open object: "opening_name" and "opening_code", null if there is none.
void opening_write_name(JsonWriter *writer, const Board *board);

// An object with the rule, the actions, the step and the offers. Null under the free rule.
void opening_write(JsonWriter *writer, const char *key, const OpeningState *state);

// A position's best moves and the evaluator's policy, as text, as JSON and on a diagram.
#pragma once

#include "base/json.h"
#include "record/diagram/diagram.h"
#include "study/analyst.h"

// A table of the moves, with a heading. No row is wider than `width` columns, unless that is 0.
void analysis_add_text(Buffer *out, const Board *board, LineList list, const Policy *policy, int width);

// `final` is false while the search goes on.
void analysis_write(JsonWriter *writer, const Board *board, LineList list, const Policy *policy, bool final);

// The likeliest move is the hottest. Heat goes by the square root of a move's chance, or few would show.
void policy_heat(Diagram *diagram, const Policy *policy);

// Labels each move with its win rate in percent, or with W or L and the length of a proven line.
void analysis_label(Diagram *diagram, const MultiPv *lines);

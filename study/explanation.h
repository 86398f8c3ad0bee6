// All that the engine sees in a position before it searches.
#pragma once

#include "study/analyst.h"

typedef struct Explanation Explanation;

// Leaves the board as it was.
Explanation *explanation_create(Analyst *analyst, Board *board, bool game_over);
void explanation_destroy(Explanation *explanation);

void explanation_add_text(Buffer *out, const Explanation *explanation, const Board *board);
void explanation_write(JsonWriter *writer, const Explanation *explanation, const Board *board);

// The part of the text that tells of forced wins and threats.
void explanation_add_threats(Buffer *out, const Explanation *explanation, const Board *board);

// An engine as the library keeps it. The JavaScript package puts further questions to its analyst.
#pragma once

#include "engine/opening.h"
#include "library/game.h"
#include "study/analyst.h"

#include <stdatomic.h>

struct SenteEngine {
    Analyst analyst;     // whose limits are those of the question in hand
    SearchLimits limits; // as the options give them
    Board *board;
    SenteSearch search;
    atomic_bool busy;
    atomic_bool stop;
    SenteLine shown[SENTE_MAX_LINES];
};

// Takes the engine for one question, and gives it the position and limits. On success, end with engine_end.
bool engine_begin(SenteEngine *engine, const SenteGame *game, const SenteSearch *search, SenteError *error);
void engine_end(SenteEngine *engine);

// Between those two: the move to play.
SearchResult engine_find_move(SenteEngine *engine);

// Between those two: takes an unfinished opening past the decision that is due. False if memory is short.
bool engine_decide(SenteEngine *engine, OpeningState *state);

// Restores every option but the files.
void engine_reset_options(SenteEngine *engine);

bool require_unfinished(const SenteGame *game, SenteError *error);

void export_line(const SearchResult *result, SenteLine *line);

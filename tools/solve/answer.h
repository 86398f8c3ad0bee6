// An answer of `sente solve`, for people and for scripts. The board is the position that was asked about.
#pragma once

#include "base/buffer.h"
#include "tools/solve/question.h"

// "win", "none" or "unknown".
const char *outcome_name(ProofOutcome outcome);

// The whole report, with its diagram, on standard output.
void answer_print(const Answer *answer, const Question *question, const Board *board);

// One line of tab-separated fields.
void answer_write_row(const Answer *answer, const Question *question, const Board *board, const char *id,
                      Buffer *out);

// One line. The `id` may be NULL.
void answer_write_json(const Answer *answer, const Question *question, const Board *board, const char *id,
                       Buffer *out);

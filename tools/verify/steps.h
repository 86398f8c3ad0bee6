// Checks a proof of version 2, a line at a time. Its memory is bounded: the lemmas wait in a temporary file.
#pragma once

#include "base/text.h"
#include "record/proof/verify.h"

#include <stdio.h>

typedef struct {
    Verdict verdict;
    Rule rule;
    int width, height;
    int64_t lemmas;  // that hold
    int64_t line;    // of the file: that of the hole, or the theorem's
    Buffer position; // of that line
    Colour side;     // to move in the theorem's position
    int plies;       // that its win takes at most
} StepsVerdict;

// Reads the file's first word, or a part of it, into the empty `start`, and tells whether it is that of such
// a proof. Nothing is read twice, so the file may be a pipe.
bool steps_recognise(FILE *file, Buffer *start);

// Goes on from there. `rule` overrides the file's, and may be NULL. False if the file cannot be read. Free
// the verdict either way.
bool steps_verify(FILE *file, const Buffer *start, const Rule *rule, StepsVerdict *verdict, Error *error);
void steps_verdict_free(StepsVerdict *verdict);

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

// Opens the file, or for "-" takes standard input, if it starts like such a proof. Else NULL, and nothing of
// it is used up.
FILE *steps_open(const char *path);

// `rule` overrides the file's, and may be NULL. False if the file cannot be read. Free the verdict either
// way.
bool steps_verify(FILE *file, const Rule *rule, StepsVerdict *verdict, Error *error);
void steps_verdict_free(StepsVerdict *verdict);

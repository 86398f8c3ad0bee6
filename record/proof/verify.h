// Checks a proof by the rules alone. It shares no table with the solver, and plays no attack but the file's.
#pragma once

#include "base/buffer.h"
#include "record/tree.h"

typedef enum {
    VERDICT_WHOLE,
    VERDICT_HOLE,
    VERDICT_TOO_COSTLY, // passes within the branches of passes multiply the work beyond its limit
} VerdictKind;

typedef struct {
    VerdictKind kind;
    Colour attacker;
    int64_t moves;   // in the file
    int64_t played;  // on the board, replays included
    Buffer line;     // that leads to the hole
    char cause[128]; // what is wrong there
} Verdict;

// The caller frees `line`.
Verdict verify_proof(const GameTree *tree);

// What one cell's probability depends on.
#pragma once

#include "extras/mines/board.h"

typedef enum {
    ROLE_NONE,
    ROLE_SUBJECT,
    ROLE_DIRECT, // in its Markov blanket; or the number that settles it, and that number's settled neighbours
    ROLE_INDIRECT, // elsewhere in its group, or earlier in its proof
} ClueRole;

typedef enum {
    BASIS_SHOWN,    // it is open or flagged
    BASIS_RULE,     // a chain of numbers settles it
    BASIS_GROUP,    // it is inferred with its group
    BASIS_INTERIOR, // it touches no number
} Basis;

typedef struct {
    int cell;
    Basis basis;
    uint8_t roles[MAX_SIDE * MAX_SIDE];
} Why;

// The board must be free of contradictions.
void why_explain(Why *why, const Board *board, int cell);

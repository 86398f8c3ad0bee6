// What a stream of pairs is worth. A pair that repeats an earlier one adds nothing, and pairs that share an
// opening add less than independent ones do.
#pragma once

#include "tools/statistics/key_table.h"
#include "tools/statistics/statistics.h"

typedef struct {
    uint64_t opening; // a hash that mirror images share
    uint64_t games;   // the like for the moves and results of both games
    int outcome;      // the first player's half points
} Pair;

// A zeroed one has no pairs.
typedef struct {
    Pentanomial pairs; // each distinct pair once
    int64_t repeats;
    KeyTable seen;
    KeyTable openings; // with the count and the sum of the outcomes of each
    // Over the openings.
    double count_squares;
    double sum_squares;
    double products;
} Evidence;

void evidence_free(Evidence *evidence);

// False for a repeat. The order of the pairs makes no difference.
bool evidence_add(Evidence *evidence, Pair pair);

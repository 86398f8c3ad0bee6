// The evaluation `classic`: a fixed weight for each shape, own minus the opponent's.
// It counts what a stone on each empty point would make, so a shape on the board shows as the next shape up:
// an open three has two points that make an open four.
#pragma once

#include "eval/evaluator.h"
#include "eval/features.h"

enum {
    // A term for each Shape, and one for lines that cross at a point.
    CLASSIC_CROSSING = SHAPE_COUNT,
    CLASSIC_TERM_COUNT,
    CLASSIC_WHOLE_SHARE = 1000000,
};

typedef struct {
    int values[CLASSIC_TERM_COUNT]; // in sixteenths of a unit of score
    int logits[CLASSIC_TERM_COUNT]; // in eighths of LOGIT_SCALE
    int opponent_share;             // of CLASSIC_WHOLE_SHARE; the side to move gets to use its shapes first
} ClassicWeights;

extern const ClassicWeights CLASSIC_WEIGHTS;

// NULL if memory is short.
Evaluator *classic_create(const ClassicWeights *weights);

// The term's key in a weight file, such as "open_four". NULL for the shapes that carry no weight.
const char *classic_term_name(int term);

typedef struct {
    const char *name;  // what a stone on a counted point would make
    const char *stems; // what is on the board for that, such as "an open three"
    int counts[2];     // by Role: the empty points, once for each line on which they make it
    double scores[2];  // by Role; the WAITER's counts against the side to move
} ClassicTerm;

typedef struct {
    int count;
    ClassicTerm terms[CLASSIC_TERM_COUNT]; // the strongest shape first; only those that occur and have weight
    int score;                             // the evaluator's own, for the side to move
    double remainder; // the score less all terms: rounding, and the limits on a point and on the whole
} ClassicTerms;

// Breaks the score down. False if memory is short.
bool classic_terms(const ClassicWeights *weights, const Board *board, ClassicTerms *terms);

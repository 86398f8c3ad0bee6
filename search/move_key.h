// A move and its logit in one number, which sorts by the logit.
#pragma once

#include "eval/evaluator.h"
#include "search/score.h"

#include <float.h>

typedef int32_t MoveKey;

enum { KEY_POINT_BITS = 11 };

_Static_assert(POINT_COUNT <= 1 << KEY_POINT_BITS, "a point fits a key");

static inline MoveKey key_make(int logit, Point point) {
    return logit * (1 << KEY_POINT_BITS) + point;
}

static inline int key_logit(MoveKey key) {
    return key >> KEY_POINT_BITS;
}

static inline Point key_point(MoveKey key) {
    return key & ((1 << KEY_POINT_BITS) - 1);
}

static inline int keys_best_logit(const MoveKey *keys, int count) {
    MoveKey best = INT32_MIN;
    for (int i = 0; i < count; i++) {
        best = max_int(best, keys[i]);
    }
    return key_logit(best);
}

// Exponential and logarithm, linear within each doubling. That is exact enough for a move's odds,
// and being integer arithmetic it is the same everywhere.
enum { OCTAVE = LOGIT_SCALE * 693 / 1000, OCTAVE_STEPS = 256, UNIT_BITS = 20 };

// A float's bits are such a logarithm of it, and unlike a shift by each move's own count, this vectorises.
static inline uint32_t odds_of(int below_best) {
    unsigned steps = (unsigned)min_int(below_best, UNIT_BITS * OCTAVE) * OCTAVE_STEPS / OCTAVE;
    union {
        uint32_t bits;
        float value;
    } odds = {.value = 1 << UNIT_BITS};
    odds.bits -= steps * ((1U << (FLT_MANT_DIG - 1)) / OCTAVE_STEPS);
    return (uint32_t)(int)odds.value;
}

// For odds of at least OCTAVE_STEPS.
static inline int logit_of(uint32_t odds) {
    int octaves = 31 - __builtin_clz(odds);
    int fraction = (int)(odds >> (octaves - 8)) - OCTAVE_STEPS;
    return ((octaves - UNIT_BITS) * OCTAVE_STEPS + fraction) * OCTAVE / OCTAVE_STEPS;
}

// The log of the summed exponentials of the logits, or 0 if there are none.
static inline int keys_total_logit(const MoveKey *keys, int count) {
    const int best = keys_best_logit(keys, count);
    uint32_t odds = 0;
    for (int i = 0; i < count; i++) {
        odds += odds_of(best - key_logit(keys[i]));
    }
    return count ? best + logit_of(odds) : 0;
}

// Non-negative numbers with a double's precision and no practical limit on range. A large board has some
// 10^4000 layouts; logarithms would hold that too, but make every addition cost an exp and a log.
#pragma once

#include <limits.h>
#include <math.h>
#include <stdbool.h>

// mantissa * 2^(256 * scale), with the mantissa between 2^-128 and 2^128.
typedef struct {
    double mantissa;
    int scale;
} Weight;

#define WEIGHT_ZERO ((Weight){0, INT_MIN / 4})

static inline Weight weight_scaled(double mantissa, int scale) {
    if (mantissa == 0) {
        return WEIGHT_ZERO;
    }
    for (; mantissa >= 0x1p128; scale++) {
        mantissa *= 0x1p-256;
    }
    for (; mantissa < 0x1p-128; scale--) {
        mantissa *= 0x1p256;
    }
    return (Weight){mantissa, scale};
}

static inline Weight weight_of(double value) {
    return weight_scaled(value, 0);
}

static inline bool weight_is_zero(Weight weight) {
    return weight.mantissa == 0;
}

static inline Weight weight_times(Weight a, Weight b) {
    return weight_scaled(a.mantissa * b.mantissa, a.scale + b.scale);
}

static inline Weight weight_over(Weight a, Weight b) {
    return weight_scaled(a.mantissa / b.mantissa, a.scale - b.scale);
}

static inline Weight weight_plus(Weight a, Weight b) {
    if (a.scale == b.scale) {
        return weight_scaled(a.mantissa + b.mantissa, a.scale);
    }
    Weight large = a.scale > b.scale ? a : b;
    Weight small = a.scale > b.scale ? b : a;
    if (large.scale > small.scale + 1) {
        return large;
    }
    return weight_scaled(large.mantissa + small.mantissa * 0x1p-256, large.scale);
}

// a / b. It is 0 only if a is, so that the unlikely never passes for the impossible.
static inline double weight_ratio(Weight a, Weight b) {
    Weight ratio = weight_over(a, b);
    if (ratio.scale == 0 || weight_is_zero(ratio)) {
        return ratio.mantissa;
    }
    return fmax(ldexp(ratio.mantissa, 256 * ratio.scale), 1e-300);
}

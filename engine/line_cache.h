// What a new stone does to the shapes along one line. A search meets the same few lines again and again, so
// the answers are kept.
#pragma once

#include "engine/patterns.h"

enum {
    // A stone reaches the points whose windows hold it, and their shapes depend on twice as many.
    RIPPLE_REACH = 2 * WINDOW_REACH,
    // Room for a point at each offset from -WINDOW_REACH up, in a size that is cheap to copy and to shift by.
    RIPPLE_POINTS = 16,
    RIPPLE_INDEX_BITS = 12,
};

typedef struct {
    uint64_t line : 64 - RIPPLE_POINTS;
    uint64_t changed : RIPPLE_POINTS; // a bit for each empty point that has flips
    uint8_t flips[RIPPLE_POINTS];     // the bits that change in Black's shape, and above them in White's
} Ripple;

typedef struct {
    uint64_t relevant; // the part of a line that can matter under the rule
    Ripple known[1 << RIPPLE_INDEX_BITS];
} Ripples;

// Call it whenever the patterns have changed their rule.
void ripples_reset(Ripples *ripples, const Patterns *patterns);

void ripple_work_out(Ripple *ripple, const Patterns *patterns, uint64_t line);

// `line` starts RIPPLE_REACH points before the new stone. The answer holds until the next call.
static inline const Ripple *ripples_find(Ripples *ripples, const Patterns *patterns, uint64_t line) {
    line &= ripples->relevant;
    Ripple *ripple = &ripples->known[line * 0x9E3779B97F4A7C15U >> (64 - RIPPLE_INDEX_BITS)];
    if (ripple->line != line) {
        ripple_work_out(ripple, patterns, line);
    }
    return ripple;
}

// A point's flips, spread out as patterns_shape_pair gives shapes.
static inline uint32_t flips_as_pair(uint8_t flips) {
    return flips * 0x1001U & 0xF000F;
}

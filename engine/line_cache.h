// What a new stone does to the shapes along one line. A search meets the same few lines again and again, so
// the answers are kept.
#pragma once

#include "engine/patterns.h"

enum {
    // A stone reaches the points whose windows hold it, and their shapes depend on twice as many.
    EFFECT_REACH = 2 * WINDOW_REACH,
    // Room for a point at each offset from -WINDOW_REACH up, in a size that is cheap to copy and to shift by.
    EFFECT_POINTS = 16,
};

typedef struct {
    uint64_t line : 64 - EFFECT_POINTS;
    uint64_t changed : EFFECT_POINTS; // a bit for each empty point that has flips
    uint8_t flips[EFFECT_POINTS];     // the bits that change in Black's shape, and above them in White's
} LineEffect;

typedef struct {
    uint64_t relevant; // the part of a line that can matter under the rule
    int shift;         // leaves an index of a 64-bit hash
    LineEffect *known;
} LineCache;

// Call it whenever the rule has changed.
void line_cache_reset(LineCache *line_cache, const Patterns *patterns);

void line_effect_compute(LineEffect *effect, const Patterns *patterns, uint64_t line);

// `line` starts EFFECT_REACH points before the new stone. The answer holds until the next call.
static inline const LineEffect *line_cache_find(LineCache *line_cache, const Patterns *patterns,
                                                uint64_t line) {
    line &= line_cache->relevant;
    LineEffect *effect = &line_cache->known[line * 0x9E3779B97F4A7C15U >> line_cache->shift];
    if (effect->line != line) {
        line_effect_compute(effect, patterns, line);
    }
    return effect;
}

// A point's flips, spread out as patterns_shape_pair gives shapes.
static inline uint32_t flips_as_pair(uint8_t flips) {
    return flips * 0x1001U & 0xF000F;
}

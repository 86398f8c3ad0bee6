// What a new stone does to the shapes along one line. A search meets the same few lines again and again, so
// the answers are kept.
#pragma once

#include "engine/patterns.h"

enum {
    // A stone reaches the points whose windows hold it, and their shapes depend on twice as many.
    EFFECT_REACH = 2 * WINDOW_REACH,
    // The points that a stone reaches along one line, its own included.
    EFFECT_SPAN = 2 * WINDOW_REACH + 1,
    // Room for their flips, in whole vectors.
    FLIPS_PER_LINE = 12,
};

// Masks and arrays start WINDOW_REACH points before the stone, and hold nothing for a point that is taken.
typedef struct {
    uint64_t line : 2 * (2 * EFFECT_REACH + 1);
    uint64_t changed : EFFECT_SPAN;     // the points that have flips
    uint64_t threatening : EFFECT_SPAN; // those whose threats may change
    uint32_t flips[FLIPS_PER_LINE];     // the bits that change in what patterns_shape_pair gives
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

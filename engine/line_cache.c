#include "engine/line_cache.h"

#include <string.h>

// The lower bit of each Colour that a stone reaches.
enum { LOW_BITS = ((1 << 2 * EFFECT_SPAN) - 1) / 3 };

_Static_assert(EMPTY == 2, "a point is empty if only its upper bit is set");

void line_cache_reset(LineCache *line_cache, const Patterns *patterns) {
    int reach = 2 * patterns->reach;
    line_cache->relevant = (((uint64_t)1 << 2 * (2 * reach + 1)) - 1) << 2 * (EFFECT_REACH - reach);
    // A line of nothing but Black's stones has no point to change, so zeros are a true answer.
    for (int i = 0; i < 1 << (64 - line_cache->shift); i++) {
        line_cache->known[i] = (LineEffect){0};
    }
}

static unsigned may_change_threats(Shape before, Shape after) {
    return (unsigned)(before != after) & (shape_bears_on_threats(before) | shape_bears_on_threats(after));
}

void line_effect_compute(LineEffect *effect, const Patterns *patterns, uint64_t line) {
    const uint64_t line_before = (line & ~((uint64_t)3 << 2 * EFFECT_REACH)) | (uint64_t)EMPTY
                                                                                   << 2 * EFFECT_REACH;
    unsigned changed = 0;
    unsigned threatening = 0;
    memset(effect->flips, 0, sizeof effect->flips);
    // Over the empty points alone, since a test of each would often be mispredicted.
    const uint64_t centres = line >> 2 * WINDOW_REACH;
    for (uint32_t empty = centres >> 1 & ~centres & LOW_BITS; empty; empty &= empty - 1) {
        const int i = __builtin_ctz(empty) / 2;
        const uint32_t before = patterns_shape_pair(patterns, line_before >> 2 * i);
        const uint32_t after = patterns_shape_pair(patterns, line >> 2 * i);
        effect->flips[i] = before ^ after;
        changed |= (unsigned)(before != after) << i;
        threatening |=
            (may_change_threats(before & 15, after & 15) | may_change_threats(before >> 16, after >> 16))
            << i;
    }
    effect->line = line;
    effect->changed = changed;
    effect->threatening = threatening;
}

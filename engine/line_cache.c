#include "engine/line_cache.h"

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
    for (int i = 0; i < EFFECT_SPAN; i++) {
        effect->flips[i] = 0;
        if (window_at(line >> 2 * i, 0) == EMPTY) {
            const uint32_t before = patterns_shape_pair(patterns, line_before >> 2 * i);
            const uint32_t after = patterns_shape_pair(patterns, line >> 2 * i);
            effect->flips[i] = before ^ after;
            changed |= (unsigned)(before != after) << i;
            threatening |=
                (may_change_threats(before & 15, after & 15) | may_change_threats(before >> 16, after >> 16))
                << i;
        }
    }
    effect->line = line;
    effect->changed = changed;
    effect->threatening = threatening;
}

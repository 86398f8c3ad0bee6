#include "engine/line_cache.h"

void line_cache_reset(LineCache *line_cache, const Patterns *patterns) {
    int reach = 2 * patterns->reach;
    line_cache->relevant = (((uint64_t)1 << 2 * (2 * reach + 1)) - 1) << 2 * (EFFECT_REACH - reach);
    // A line of nothing but Black's stones has no point to change, so zeros are a true answer.
    for (int i = 0; i < 1 << (64 - line_cache->shift); i++) {
        line_cache->known[i] = (LineEffect){0};
    }
}

void line_effect_compute(LineEffect *effect, const Patterns *patterns, uint64_t line) {
    const uint64_t line_before = (line & ~((uint64_t)3 << 2 * EFFECT_REACH)) | (uint64_t)EMPTY
                                                                                   << 2 * EFFECT_REACH;
    unsigned changed = 0;
#pragma GCC unroll 11
    for (int i = 0; i <= 2 * WINDOW_REACH; i++) {
        uint32_t flips = patterns_shape_pair(patterns, line >> 2 * i) ^
                         patterns_shape_pair(patterns, line_before >> 2 * i);
        effect->flips[i] = (uint8_t)(flips | flips >> 12);
        changed |= (unsigned)((flips != 0) & (window_at(line >> 2 * i, 0) == EMPTY)) << i;
    }
    effect->line = line;
    effect->changed = changed;
}

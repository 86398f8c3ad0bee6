#include "engine/line_cache.h"

void ripples_reset(Ripples *ripples, const Patterns *patterns) {
    int reach = 2 * patterns->reach;
    ripples->relevant = (((uint64_t)1 << 2 * (2 * reach + 1)) - 1) << 2 * (RIPPLE_REACH - reach);
    // A line of nothing but Black's stones has no point to change, so zeros are a true answer.
    for (int i = 0; i < 1 << RIPPLE_INDEX_BITS; i++) {
        ripples->known[i] = (Ripple){0};
    }
}

void ripple_work_out(Ripple *ripple, const Patterns *patterns, uint64_t line) {
    const uint64_t line_before = (line & ~((uint64_t)3 << 2 * RIPPLE_REACH)) | (uint64_t)EMPTY
                                                                                   << 2 * RIPPLE_REACH;
    unsigned changed = 0;
#pragma GCC unroll 11
    for (int i = 0; i <= 2 * WINDOW_REACH; i++) {
        uint32_t flips = patterns_shape_pair(patterns, line >> 2 * i) ^
                         patterns_shape_pair(patterns, line_before >> 2 * i);
        ripple->flips[i] = (uint8_t)(flips | flips >> 12);
        changed |= (unsigned)((flips != 0) & (window_at(line >> 2 * i, 0) == EMPTY)) << i;
    }
    ripple->line = line;
    ripple->changed = changed;
}

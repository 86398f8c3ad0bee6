// Loops over floats, in forms that compilers vectorise without being allowed to reorder sums.
#pragma once

enum { DOT_LANES = 16 };

static inline void vector_add(float *restrict sum, const float *restrict term, int count) {
    for (int i = 0; i < count; i++) {
        sum[i] += term[i];
    }
}

static inline void vector_add_scaled(float *restrict sum, const float *restrict term, float factor,
                                     int count) {
    for (int i = 0; i < count; i++) {
        sum[i] += factor * term[i];
    }
}

// `count` is a multiple of DOT_LANES.
static inline float vector_dot(const float *a, const float *b, int count) {
    typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
    Eight low = {0};
    Eight high = {0};
    for (int i = 0; i < count; i += DOT_LANES) {
        low += *(const Eight *)(a + i) * *(const Eight *)(b + i);
        high += *(const Eight *)(a + i + 8) * *(const Eight *)(b + i + 8);
    }
    low += high;
    return ((low[0] + low[4]) + (low[2] + low[6])) + ((low[1] + low[5]) + (low[3] + low[7]));
}

// Loops over floats, in forms that compilers vectorise without being allowed to reorder sums.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FLOAT_LANES = 8, DOT_LANES = 2 * FLOAT_LANES };

// For where a compiler would vectorise the wrong loop. Never pass one by value: without AVX, that has no ABI.
typedef float Floats __attribute__((vector_size(FLOAT_LANES * sizeof(float)), aligned(4), may_alias));
typedef int Ints __attribute__((vector_size(FLOAT_LANES * sizeof(int)), aligned(4)));

#define FLOATS(pointer) (*(Floats *)(pointer))
// GCC does not mix a float with a vector where it computes in long double.
#define SPLAT(x) ((Floats){x, x, x, x, x, x, x, x})

// Zeroed and aligned, so that no vector straddles two cache lines. Pages that are never used cost nothing.
void *vectors_allocate(size_t bytes);
void vectors_free(void *memory, size_t bytes);

// For a count that fills whole vectors: tells the compiler so, which spares each loop a remainder.
static inline int whole_vectors(int count) {
    return count & -FLOAT_LANES;
}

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

static inline void vector_scale(float *values, float factor, int count) {
    for (int i = 0; i < count; i++) {
        values[i] *= factor;
    }
}

// `count` is a multiple of DOT_LANES.
static inline float vector_dot(const float *a, const float *b, int count) {
    Floats low = {0};
    Floats high = {0};
    for (int i = 0; i < count; i += DOT_LANES) {
        low += FLOATS(a + i) * FLOATS(b + i);
        high += FLOATS(a + i + FLOAT_LANES) * FLOATS(b + i + FLOAT_LANES);
    }
    low += high;
    return ((low[0] + low[4]) + (low[2] + low[6])) + ((low[1] + low[5]) + (low[3] + low[7]));
}

static inline float clip(float value, float ceiling) {
    value = value > 0 ? value : 0;
    return value < ceiling ? value : ceiling;
}

static inline void vector_clip(float *values, float ceiling, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = clip(values[i], ceiling);
    }
}

// Stops the gradient where the activation was clipped.
static inline void vector_unclip(float *restrict gradient, const float *restrict activations, float ceiling,
                                 int count) {
    for (int i = 0; i < count; i++) {
        float kept = activations[i] > 0 ? gradient[i] : 0;
        gradient[i] = activations[i] < ceiling ? kept : 0;
    }
}

// To multiples of 1 / scale, as the engine's shifts do, if `rounded`.
static inline void floats_round_down(Floats *values, float scale, bool rounded) {
    if (rounded) {
        *values = __builtin_convertvector(__builtin_convertvector(*values * SPLAT(scale), Ints), Floats) *
                  SPLAT(1 / scale);
    }
}

// Seeded pseudo-random numbers (the SplitMix64 algorithm), the same on every platform.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

// Scatters the bits of `value`; also serves as a hash of small numbers.
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return random_mix(random->state);
}

// From 0 to bound - 1.
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

static inline int random_between(Random *random, int low, int high) {
    return low + random_below(random, high - low + 1);
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

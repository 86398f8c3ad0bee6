// Tables, derived from a rule, that turn the stones on a line into shapes and shapes into threats.
#pragma once

#include "engine/rule.h"
#include "engine/shape.h"

enum {
    // A window is a point and this many neighbours on each side, two bits a Colour, lowest first.
    WINDOW_REACH = 5,
    HALF_BITS = 2 * WINDOW_REACH,
    // One colour's view of one side: own stones and gaps, up to an opposing stone, the edge or the reach.
    HALF_COUNT = 94,
    // The ways to pick four shapes when their order does not matter.
    COMBINATION_COUNT = 3876,
};

typedef struct {
    // Each side's share of an index into `shapes`: Black's in the low half, White's in the high.
    uint32_t before[1 << HALF_BITS];
    uint32_t after[1 << HALF_BITS];
    uint8_t shapes[2 * HALF_COUNT * HALF_COUNT];
    uint8_t threats[2][1 << 16];
    uint16_t combinations[1 << 16];
    // What a point with these flags adds to the packed threat counts.
    uint64_t count_steps[UINT8_MAX + 1];
    // How far along a line a stone can change a shape.
    int reach;
} Patterns;

// Built at the first call for a rule, on any thread, and shared from then on.
const Patterns *patterns_for(Rule rule);

// Black's shape at the window's centre in the low half, White's in the high.
static inline uint32_t patterns_shape_pair(const Patterns *patterns, uint64_t window) {
    const unsigned mask = (1U << HALF_BITS) - 1;
    uint32_t indices = patterns->before[window & mask] + patterns->after[window >> (HALF_BITS + 2) & mask];
    return patterns->shapes[indices & 0xFFFF] | (uint32_t)patterns->shapes[indices >> 16] << 16;
}

static inline Shape patterns_shape(const Patterns *patterns, uint64_t window, Colour colour) {
    return (Shape)(patterns_shape_pair(patterns, window) >> (16 * colour) & 15);
}

// The window with a stone on the empty point `offset` steps from its centre.
static inline uint64_t window_with(uint64_t window, int offset, Colour colour) {
    return window ^ (uint64_t)(EMPTY ^ colour) << (2 * (WINDOW_REACH + offset));
}

static inline Colour window_at(uint64_t window, int offset) {
    return (Colour)(window >> (2 * (WINDOW_REACH + offset)) & 3);
}

// Lists one Shapes for each combination, in the order of their numbers.
void patterns_list_combinations(Shapes examples[COMBINATION_COUNT]);

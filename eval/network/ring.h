// The network's view off a point's lines: the ring of eight points that are a knight's move away.
#pragma once

#include "engine/board.h"

enum {
    RING_POINTS = 8,
    // Each point is own, opposing or neither, and mirror images count as one. The edge counts as neither,
    // since the windows show it.
    RING_COUNT = 873,
};

typedef struct {
    uint16_t numbers[1 << 16][2]; // by ring_colours; as Black sees the ring, and as White does
} RingTable;

void ring_table_init(RingTable *table);

// From the centre to the ring's `place`-th point.
static inline int ring_offset(int place) {
    static const int offsets[RING_POINTS] = {-STRIDE - 2, -2 * STRIDE - 1, -2 * STRIDE + 1, -STRIDE + 2,
                                             STRIDE + 2,  2 * STRIDE + 1,  2 * STRIDE - 1,  STRIDE - 2};
    return offsets[place];
}

// The Colours of the ring's points, in their order round it.
static inline uint16_t ring_colours(const Board *board, Point point) {
    unsigned colours = 0;
#pragma GCC unroll 8
    for (int place = 0; place < RING_POINTS; place++) {
        colours |= (unsigned)board->stones[point + ring_offset(place)] << 2 * place;
    }
    return (uint16_t)colours;
}

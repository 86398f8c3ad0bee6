// The network's view off a point's lines: the ring of eight points that are a knight's move away.
#pragma once

#include "engine/board.h"

enum {
    // Own, opposing or neither. The edge counts as neither, since the windows show it.
    RING_HALVES = 3 * 3 * 3 * 3,
    RING_COUNT = 873, // after mirroring
};

typedef struct {
    // Each side's share of an index into `numbers`, by ring_half.
    uint16_t above[1 << 10];
    uint16_t below[1 << 10];
    uint16_t numbers[RING_HALVES * RING_HALVES][2]; // as Black sees the ring, and as White does
} RingTable;

void ring_table_init(RingTable *table);

// The Colours of five columns, each from the row in which the ring crosses it. The middle one is left out.
static inline unsigned ring_half(const Board *board, Point point, int row_step) {
    return (board_line(board, point + row_step, 0, 2) & 0x303) |
           (board_line(board, point + 2 * row_step, 0, 2) & 0x0CC);
}

// The ring's numbers, by viewer.
static inline const uint16_t *ring_numbers(const RingTable *table, const Board *board, Point point) {
    return table->numbers[table->above[ring_half(board, point, STRIDE)] +
                          table->below[ring_half(board, point, -STRIDE)]];
}

// Where a point lies from an earlier move, the same in every mirror image. 0 if there was no such move.
#pragma once

#include "engine/point.h"

#include <stdint.h>

enum { NEAR_REACH = 6, NEARNESS_COUNT = (NEAR_REACH + 1) * (NEAR_REACH + 1) };

typedef struct {
    uint8_t by_step[2 * POINT_COUNT]; // from the middle
    uint8_t none[POINT_COUNT];
} NearnessTable;

void nearness_table_init(NearnessTable *table);

// To be indexed by the point.
static inline const uint8_t *nearness_to(const NearnessTable *table, Point earlier) {
    return earlier <= PASS ? table->none : table->by_step + POINT_COUNT - earlier;
}

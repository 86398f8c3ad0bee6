#include "eval/nearness.h"

#include <stdlib.h>
#include <string.h>

enum { DISTANT = 1 };

_Static_assert(MAX_SIDE + NEAR_REACH <= STRIDE, "no far point has the same step as a near one");

void nearness_table_init(NearnessTable *table) {
    memset(table->none, 0, sizeof table->none);
    memset(table->by_step, DISTANT, sizeof table->by_step);
    for (int y = -NEAR_REACH; y <= NEAR_REACH; y++) {
        for (int x = -NEAR_REACH; x <= NEAR_REACH; x++) {
            int longer = abs(x) > abs(y) ? abs(x) : abs(y);
            int shorter = abs(x) + abs(y) - longer;
            table->by_step[POINT_COUNT + y * STRIDE + x] = (uint8_t)(longer * (NEAR_REACH + 1) + shorter);
        }
    }
}
